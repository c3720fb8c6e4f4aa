"""A brief gains versions, and a rerun shows what they changed."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from briefs.actions import add_brief
from briefs.differences import differences
from briefs.samples import sample_for
from briefs.versions import settle_points
from debates.rerunning import rerun
from exports.changes_json import changes_json
from exports.comparing import compare
from exports.matching import paired
from prose.segments import Prose
from runs.actions import run_for
from runs.formats import formats
from tests.api.calling import Api
from tests.cast import BRIEF, drive
from tests.web.visiting import SCRIPT, visitor, words


@pytest.fixture
def edition(finished, database):
    with finished[0].planner.tenant():
        yield finished[1]


def by_part(changes):
    return {part["key"]: part["changes"] for part in changes["parts"]}


def test_editing_and_adding_files_make_versions_that_can_be_compared(agency, rival):
    planner, api = visitor(agency.planner), Api(agency.planner)
    with agency.planner.tenant():
        brief = f"briefs/{add_brief(agency.planner, BRIEF, settled={'market': 'Gaia'}).id}/"
    assert "Nothing differs" in words(planner.post(f"/{brief}edit/", {"text": BRIEF}), 400)
    file = SimpleUploadedFile("notes.txt", SCRIPT.encode())
    edit = {"text": BRIEF.replace("350k", "200k"), "uploads": [file], "version": 1}
    page = planner.post(f"/{brief}edit/", edit, follow=True)
    assert "<del>350k, </del><ins>200k, </ins>" in page.text
    assert "<script>alert" not in page.text
    assert "now at version 2" in words(planner.post(f"/{brief}edit/", {"text": "Other", "version": 1}), 400)
    for shown in ("notes.txt", "Version 2", "Market Gaia"):
        assert shown in words(planner.get(f"/{brief}"))

    assert api.post(f"{brief}versions/", {"market": ""}, 201)["settled"] == {}
    assert [version["number"] for version in api.all_of(f"{brief}versions/?limit=2")] == [3, 2, 1]
    assert api.get(f"{brief}versions/1/")["prose"] == BRIEF
    [passage] = api.get(f"{brief}versions/3/diff/")["passages"]
    assert "".join(piece["text"] for piece in passage if piece["kind"] != "same").strip() == "Market: Gaia"
    assert "no version 9" in api.get(f"{brief}versions/3/diff/?against=9", 404)["message"]
    Api(rival.planner).post(f"{brief}versions/", {"nonsense": 1}, 404)
    Api(agency.viewer).post(f"{brief}versions/", {"text": "Mine"}, 403)


def test_answering_a_run_undoes_no_change_made_while_it_waited(agency):
    api, waiting = Api(agency.planner), agency.start(BRIEF.replace("EUR 350k, ", ""))
    drive(waiting)
    brief, answer = f"briefs/{waiting.brief_version.brief_id}/", f"runs/{waiting.id}/answer/"
    api.post(f"{brief}versions/", {"audience": "Commuters"}, 201)
    assert api.post(answer, {"text": " "}, 400)["message"] == "The answer is empty."

    api.post(answer, {"text": "EUR 90k"})

    assert api.get(brief)["settled"] == {"audience": "Commuters", "budget": "EUR 90k"}
    with agency.planner.tenant():
        assert run_for(agency.planner, waiting.id).brief_version.settlements == {"budget": "EUR 90k"}


def test_a_difference_loses_no_word_of_either_side():
    chance = random.Random(6)
    for _ in range(200):
        texts = ["\n".join(" ".join(chance.choices("abc", k=4)) for _ in range(3)) for _ in range(2)]
        pieces = [piece for passage in differences(*texts) for piece in passage]
        for text, other_side in zip(texts, ("added", "removed"), strict=True):
            assert "".join(piece.text for piece in pieces if piece.kind != other_side) == f"{text}\n"


def test_a_rerun_shows_what_changed_through_every_door(agency, obelus):
    api, planner, first = Api(agency.planner), visitor(agency.planner), agency.run().run
    assert "newest version" in api.post(f"runs/{first.id}/again/", status=400)["message"]
    assert "earlier version" in api.get(f"runs/{first.id}/changes/", 404)["message"]
    with agency.planner.tenant():
        brief_id = first.brief_version.brief_id
    assert "[-350k, -]{+40k, +}" in obelus("revise", brief_id, "--text", BRIEF.replace("350k", "40k")).out
    assert "Estimate:" in words(planner.get(f"/runs/{first.id}/again/"))

    second = agency.edition(obelus("again", first.id, "--json").json["id"]).run

    assert second.options == first.options | {"rerun_of": str(first.id)}
    changes = api.get(f"runs/{second.id}/changes/")
    assert changes == obelus("changes", second.id, "--json").json
    parts = by_part(changes)
    assert parts["plan"][0] == {
        "kind": "changed",
        "label": "Budget",
        "before": "EUR 350,000=",
        "after": "EUR 40,000=",
    }
    assert parts["verdict"]
    assert any("†" in change["before"] and "†" in change["after"] for change in parts["headlines"])
    assert "- EUR 350,000=\n    + EUR 40,000=" in obelus("changes", second.id).out
    page = planner.get(f"/runs/{second.id}/changes/").text
    assert all(f"/runs/{run.id}/figures/" in page for run in (first, second))
    assert "What changed" in words(planner.get(f"/runs/{second.id}/document/"))
    assert "What changed" not in words(planner.get(f"/runs/{first.id}/"))
    other = agency.start()
    assert "one brief" in api.get(f"runs/{second.id}/changes/?against={other.id}", 400)["message"]


@pytest.mark.parametrize("name", ["evaluate", "ideate", "council", "panel", "judged", "campaign"])
def test_every_format_has_its_own_sample_and_reruns_with_its_options(agency, name):
    assert sample_for(name) not in [sample_for(other) for other in formats() if other != name]
    first = agency.start(sample_for(name), {"lean": True} if name == "council" else {}, name)
    with agency.planner.tenant():
        settle_points(agency.planner, first.brief_version.brief_id, {"dates": "From May"})
        second = rerun(agency.planner, first.id)
        assert (second.brief_version.number, second.format) == (2, name)
    assert second.options == first.options | {"rerun_of": str(first.id)}


def test_a_run_does_not_differ_from_itself_and_a_flipped_check_is_named(edition):
    same = changes_json(compare(edition, edition))
    assert (list(by_part(same).values()), same["sections"]) == ([[]] * 5, [])
    for budget in (10**3, 10**8):
        changed = edition.what_if({"budget": Decimal(budget)})
        flipped = [c.label for c in compare(edition, changed).parts[3].changes if c.kind == "flipped"]
        assert flipped == [check.says for check in changed.flipped()]
        if flipped:
            return
    pytest.fail("No budget flipped a check.")


def test_channels_are_added_dropped_and_reweighted(edition):
    first, second, third, *_ = edition.result["media_plan"]["channels"]

    def planning(*channels):
        return replace(edition, result={"media_plan": edition.result["media_plan"] | {"channels": channels}})

    share = third["share"]["figure"]
    after = replace(planning(third, second), sheet=edition.sheet.with_values({share: Decimal(1)}))
    plan = by_part(changes_json(compare(planning(first, third), after)))["plan"]

    names = [edition.sheet.spell(Prose.model_validate(line["channel"])) for line in (third, second, first)]
    assert [(c["kind"], c["label"]) for c in plan] == list(
        zip(("reweighted", "added", "dropped"), names, strict=True)
    )


def test_entries_are_matched_by_what_they_measure():
    before = {
        "A1": "Cost per click on paid search",
        "A2": "Cost per click on paid social",
        "A3": "Share of trials that become subscribers",
        "A4": "Cost per thousand on radio",
    }
    after = {
        "A1": "The share of trial users that become a subscriber",
        "A2": "Cost per thousand on cinema",
        "D1": "Paid social cost per click",
        "A7": "The cost per click in paid search",
    }
    sides = [{ref: Prose.of(words) for ref, words in side.items()} for side in (before, after)]
    assert paired(*sides) == {"A1": "A3", "D1": "A2", "A7": "A1"}
