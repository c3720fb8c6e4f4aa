"""Correcting a debate's deliverable."""

import json
import re

import pytest

from accounts.errors import Refused
from accounts.models import User
from exports.markdown import to_markdown
from reviews.correcting.actions import correct_passage
from reviews.correcting.retyping import retyped
from tests.api.calling import Api
from tests.debates.councils import HEADLINE, LEAN, edit, fault, hold
from tests.reviews.deliverables import Work
from tests.web.visiting import SCRIPT, address, visitor, words


def test_figures_keep_their_origin_and_a_new_number_names_its_author(strategy):
    passage, before = strategy.passage("{C"), strategy.json
    marked = strategy.read(lambda edition: edition.sheet.spell(passage.prose))
    strategy.correct(passage, f"In sum, {passage.text} Then 4,321 riders will follow.")

    after, author = strategy.json, User.objects.get(pk=strategy.agency.planner.user_id).email
    [entry] = after["assumptions"][len(before["assumptions"]) :]
    assert (entry["value"], entry["unsourced"], author in entry["basis"]) == (4321, True, True)
    assert f"In sum, {marked} Then 4,321‡{entry['id']} riders will follow." in strategy.markdown
    assert f"4,321‡{entry['id']} riders" in json.dumps(after["result"], ensure_ascii=False)
    assert "Brought in by corrections" in strategy.markdown
    moved = strategy.read(lambda edition: to_markdown(edition.what_if({entry["id"]: 77})))
    assert f"Then 77‡{entry['id']} riders" in moved

    strategy.correct(strategy.passage("riders will follow"), passage.text)
    assert "4,321" not in strategy.markdown
    assert strategy.json["result"] == before["result"]


def test_rewording_any_passage_mints_nothing(strategy):
    edition, cited = strategy.read(lambda edition: edition), [p for p in strategy.passages if "{" in p.text]
    assert len(cited) > 20
    with strategy.agency.planner.tenant():
        for passage in cited[::3]:
            new, register = retyped(edition, passage.prose, f"Well: {passage.text}", "a@example.com")
            assert register.spell(new) == f"Well: {register.spell(passage.prose)}"
            assert register.take_minted().figures == []


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("It costs {B2|EUR 999k}.", "B2 is EUR 350k, not EUR 999k"),
        ("It costs {A99|EUR 5}.", "There is no figure A99"),
        (" ", "The passage is empty"),
        ("word " * 3000, "at most 10,000"),
    ],
)
def test_what_cannot_be_saved(strategy, typed, refusal):
    with pytest.raises(Refused, match=refusal):
        strategy.correct(strategy.passage("{C"), typed)


def test_a_typed_mark_lends_no_origin(strategy):
    strategy.correct(strategy.passage("{C"), "Each lead costs EUR 3†A1 or so.")
    assert re.search(r"Each lead costs EUR 3‡S\d+ or so", strategy.markdown)


def test_from_the_document_to_a_revision_and_its_diff(to_fix):
    planner, passage = visitor(to_fix.agency.planner), to_fix.passage("Film the demonstration")
    link = address(to_fix, f"passages/{passage.key}/")
    assert address(to_fix, "passages/") in planner.get(address(to_fix, "document/")).text
    assert f'href="{link}"' in planner.get(address(to_fix, "passages/")).text
    assert passage.text in words(planner.get(link))
    assert planner.post(link, {"text": f"Film it twice. {SCRIPT}", "revision": 1}).status_code == 302

    late = planner.post(link, {"text": "Draw it instead.", "revision": 1})
    assert "You edited revision 1, and the latest is 2" in words(late, 400)
    assert "Draw it instead.</textarea>" in late.text
    assert 'name="revision" value="2"' in late.text

    listed, first, second = (planner.get(address(to_fix, f"revisions/{n}")) for n in ("", "1/", "2/"))
    assert re.search("<del>.*demonstration.*</del>", listed.text)
    assert ("superseded" in words(first), "Film it twice" in words(first)) == (True, False)
    assert "Film it twice" in words(second)
    assert "<script>alert" not in listed.text + second.text
    assert planner.get(address(to_fix, "revisions/3/")).status_code == 404
    assert visitor(to_fix.agency.viewer).post(link, {"text": "No.", "revision": 2}).status_code == 403


def test_through_the_api(to_fix, rival):
    api, run = Api(to_fix.agency.planner), f"runs/{to_fix.id}/"
    listed = api.get(f"{run}passages/")
    passage = next(p for p in listed["results"] if p["text"].startswith("Film the"))
    typed = {"text": "Film nothing.", "revision": listed["revision"]}
    Api(rival.owner).post(f"{run}passages/{passage['id']}/", typed, 404)
    api.post(f"{run}passages/nowhere-1/", typed, 404)
    made = api.post(f"{run}passages/{passage['id']}/", typed, 201)

    assert api.all_of(f"{run}revisions/")[1:] == [made]
    assert "".join(piece["text"] for piece in made["diff"] if piece["op"] != "removed") == "Film nothing."
    assert "Film nothing." in api.get(run)["result"]["next_steps"]["do"]
    assert passage["text"] in api.get(f"{run}revisions/1/")["result"]["next_steps"]["do"]


def test_a_councils_ruling_and_gate_are_records(to_fix):
    assert {passage.anchor for passage in to_fix.passages} == {"card", "next_steps"}
    for key in ("title", "verdict-2", "gate-4", "argument-1"):
        with pytest.raises(Refused, match="record"):
            to_fix.do(to_fix.agency.owner, correct_passage, key, text="GO.", revision=1)
    assert not [passage for passage in to_fix.passages if "MER" in passage.text and "{" in passage.text]

    flagged = to_fix.passage("Mend the claims.")
    with pytest.raises(Refused, match="The gate's fix is part of the ruling"):
        to_fix.correct(flagged, "Look first")
    to_fix.correct(flagged, flagged.text.replace(HEADLINE, "Look first"))
    result = to_fix.json["result"]
    assert (result["card"]["headline"], result["fixes"][0]["quote"]) == ("Look first", HEADLINE)


def test_vetoed_words_cannot_be_typed_back_in(vetoed):
    with pytest.raises(Refused, match="The gate vetoed"):
        vetoed.correct(vetoed.passages[-1], f"Lead with: {HEADLINE.upper()}.")


def test_nor_can_a_vetoed_claim_with_a_number_in_it(agency, simulator):
    claim = "Save 40% on every ride"
    edit(simulator, "propose.strategist", headline=claim)
    fault(simulator, "proven", "VETO", quote=claim)
    work = Work(agency, hold(agency, LEAN)["id"])
    with pytest.raises(Refused, match="The gate vetoed “Save 40%"):
        work.correct(work.passages[-1], f"Lead with: {claim}.")


def test_what_a_seat_said_is_a_record(agency):
    work = Work(agency, agency.run("Cities should ban cars.", {}, "judged").run.id)
    with pytest.raises(Refused, match="What a seat said is a record"):
        work.do(agency.planner, correct_passage, "transcript-1", text="I yield.", revision=1)
    # It has no register until somebody types a number.
    work.correct(max(work.passages, key=lambda passage: len(passage.text)), "Some 60% of streets are quiet.")
    assert work.markdown.count("Some 60%‡S") == 2
    assert "How to read the figures" in work.markdown


def test_a_run_that_has_not_finished_cannot_be_corrected(agency):
    with pytest.raises(Refused, match="This run is queued"):
        Work(agency, agency.start().id).do(agency.planner, correct_passage, "title", text="New", revision=0)
