"""Correcting a campaign's copy."""

import re
from collections import Counter
from html import escape

import pytest

from accounts.errors import Refused
from departments.actions import clear_claim, withdraw_clearance
from departments.corrections import digest_of
from departments.models import Correction, Rerun
from departments.records import package_of
from departments.standing import standing_of
from runs.actions import run_for
from tests.departments.campaigns import SMALL_PRINT, Campaign
from tests.departments.packages import CLEARANCE, DULL
from tests.web.visiting import address, visitor, words


def public(work):
    return Campaign(work.agency, work.id).public


def most_included_line(work):
    passages = work.passages
    included = Counter(ref for p in passages for ref in re.findall(r"\[(L\d+)\]", p.text))
    lines = {line["id"]: line["text"] for a in work.json["result"]["artifacts"] for line in a["lines"]}
    by_text = {passage.text: passage for passage in reversed(passages) if passage.anchor == "copy"}
    return next(by_text[lines[ref]] for ref, _ in included.most_common() if lines[ref] in by_text)


def test_an_edit_reaches_every_place_and_outlasts_clearances(held):
    line = most_included_line(held)
    places = public(held).count(line.text)
    held.correct(line, "Lie down and see. [K1]")
    now = public(held)
    assert now.count("Lie down and see.") == places - now.count(line.text) >= 3

    held.do(held.agency.planner, clear_claim, "K1", evidence="A letter", wording="It lasts and lasts.")
    assert "Lie down and see. It lasts and lasts." in held.markdown
    held.do(held.agency.planner, withdraw_clearance, "K1", reason="It lapsed")
    assert public(held) == now


def test_copy_is_checked_again(held):
    line = most_included_line(held)
    for typed, fault in {
        "Only GBP 799.": "a figure that nobody cleared",
        "Only {B2|GBP 240,000}.": "internal or embargoed",
        "See [K99].": "K99 is no line or claim",
        SMALL_PRINT: "This cannot go into public copy",
    }.items():
        with pytest.raises(Refused, match=fault):
            held.correct(line, typed)


def test_a_refusal_names_the_fault_and_keeps_what_was_typed(held):
    planner, link = visitor(held.agency.planner), address(held, f"passages/{held.passage(DULL).key}/")
    assert link in planner.get(address(held, "passages/")).text
    response = planner.post(link, {"text": "It's clinically proven.", "revision": 1})
    assert "“clinically proven” needs substantiation" in words(response, 400)
    assert escape("It's clinically proven.") + "</textarea>" in response.text


def test_an_edit_resolves_a_withheld_line(held):
    def standing():
        return held.do(held.agency.owner, lambda actor, run_id: standing_of(run_for(actor, run_id)))

    small_print, dull = held.passage(SMALL_PRINT), held.passage(DULL)
    held.correct(small_print, f"{SMALL_PRINT} Ask us.")
    assert "[Withheld: R1] Ask us." in public(held)
    held.correct(small_print, "Ask us how it is made.")
    assert standing() == "held"
    held.correct(dull, "Sleep on it.")
    assert (standing(), "Withheld" in public(held)) == ("conditional", False)
    assert [item.settled[:12] for item in held.items(state="all", kind="held")] == ["Corrected by"] * 2
    assert "Corrected by" in words(visitor(held.agency.planner).get(address(held, "claims/")))

    held.correct(dull, DULL)
    assert (standing(), "[Withheld: R2]" in public(held)) == ("held", True)


def test_a_correction_does_not_make_a_clearance_last(held):
    claim = held.json["result"]["open_points"][0]["claim"]
    held.do(held.agency.planner, clear_claim, claim, **CLEARANCE)
    held.correct(held.passage(DULL), "Sleep on it.")
    held.do(held.agency.planner, withdraw_clearance, claim, reason="It lapsed")
    assert held.read(lambda edition: standing_of(edition.run)) == "held"


def test_a_number_in_the_agencys_own_pages_is_marked(held):
    passage = next(p for p in held.passages if p.anchor == "audience" and len(p.text) > 40)
    held.correct(passage, "Some 37% of them sleep badly.")
    assert re.search(r"Some 37%‡S\d+ of them", held.json["result"]["artifacts"][0]["head"])
    assert "typed this number in a correction" in held.markdown


def test_a_correction_from_before_a_rerun_stands_only_if_it_still_passes(held):
    place, author = held.passage(DULL).key.rpartition("-")[2], {"author_id": held.agency.owner.user_id}
    with held.agency.owner.tenant():
        digest = digest_of(package_of(run_for(held.agency.owner, held.id)).works["drafter"])
        row = {"run_id": held.id, "agent": "drafter", "work_digest": digest, "reruns": 0, "place": place}
        for text in ("Sleep on it.", "Our margin is 43%."):  # as if the rerun had found it to be internal
            Correction.objects.create(text={"segments": [text]}, **row, **author)
        Rerun.objects.create(run_id=held.id, department="comms", **author)
    now = public(held)
    assert ("Sleep on it." in now, "43%" in now) == (True, False)
