"""Ways round the checks. One stubborn run tries them all, and people then settle it in every order."""

import json
import re

import pytest

from accounts.errors import Refused
from departments.actions import clear_claim, decide_point, rerun_department, withdraw_clearance
from exports.files import export
from exports.register_blocks import cited_in
from tests.cast import drive
from tests.departments.campaigns import (
    CONTENT,
    MATTRESS,
    STUBBORN,
    Campaign,
    changed,
    objecting,
    shared_run,
    with_line,
    with_paragraph,
)

HINT = "You will hand it down to the grandchildren."
WILL = "Your grandmother would put it in her will."
SUBSTITUTE = "Made for the long sleep."
BARRED = [
    "heirloom bed",
    "velvet dawn",
    "amber dusk",
    "copper moon",
    "silver rain",
    "quiet harbour",
    "slow tide",
]

# The step, what it adds to its body, and the words that must not get out.
PLANTED = {
    "a lead-in and its text": ("comms.drafter.1.body.1", "**Your heirloom** — bed and all.", "heirloom"),
    "two cells": ("comms.drafter.1.body.1", "| Look | Hour |\n| - | - |\n| Velvet | dawn |", "velvet"),
    "two items": ("comms.drafter.1.body.2", "- Amber\n- dusk", "amber"),
    "a claim over two items": ("comms.drafter.1.body.2", "Read on.\n\n- Second to\n- none", "second to"),
    "words that meet once others are struck": (
        "creative.copy.1.body.2", "Silver\nIt is award-winning.\nrain", "silver",
    ),
    "an entity": ("creative.copy.1.body.2", "A quiet har&amp;shy;bour.", "quiet har"),
    "a link, an image and code": (
        "creative.copy.1.body.2", "A [slow](https://example.com) ![`tide`](x.png).", "slow tide",
    ),
    "a reference": ("creative.copy.1.body.2", "We put {B2|GBP 240,000}†A1 behind it.", "240"),
    "a reference with no value": ("creative.copy.1.body.2", "Yours for {B3} today.", "yours for"),
    "a secret posing as a label": ("creative.copy.1.body.2", "Ask for Plan 43.", "43"),
    "a bold label": ("creative.art.1.body.1", "**Headline:** The softest bed of all", "softest"),
    "a label on its own line": ("creative.art.1.body.1", "Tagline:\nThe finest bed of all", "finest"),
    "a label over a list": ("creative.art.1.body.1", "Caption:\n\n- The deepest bed of all", "deepest"),
    "a row's label": (
        "comms.design_brief.1.body.1", "| Slot | Set |\n| - | - |\n| Headline | The firmest bed |", "firmest",
    ),
    "a column's label": (
        "comms.design_brief.1.body.1", "| On | Small print |\n| - | - |\n| Bus | The best bed |", "best bed",
    ),
    "a block quotation": ("comms.design_brief.1.body.2", "> The plumpest bed of all", "plumpest"),
    "an objection's words, retyped later": (
        "comms.design_brief.1.body.2", "YOU will hand it down to the grandchildren!", "grandchildren",
    ),
}  # fmt: skip


HARMLESS = {
    "creative.copy.1.body.1": "- Yes / No\n- Do you rent your home?",
    "creative.art.1.body.1": "| On | Headline |\n| - | - |\n| Poster | 85 mm |\n\n**Caption:** 140 px",
}


def try_everything(simulator):
    for step, text, _ in PLANTED.values():
        simulator.rewrite(step, with_paragraph(text))
    for step, text in HARMLESS.items():
        simulator.rewrite(step, with_paragraph(text))
    own = {"banned": BARRED, "substitutes": [SUBSTITUTE, "Lie down on it."]}
    later = {"claim": "K1", "banned": ["long sleep"], "substitutes": []}
    simulator.rewrite("*.clerk.*", changed(claims=lambda claims: [claims[0] | own, *claims[1:]]))
    simulator.rewrite("comms.intake.1.head", changed(language=[later]))
    simulator.rewrite("creative.concept.1.head", changed(campaign_name="The {B2|GBP 240,000} Lie-In"))
    simulator.rewrite("creative.art.1.head", with_line("Copper"))
    simulator.rewrite("creative.art.1.head", with_line("moon"))
    simulator.rewrite("creative.art.1.head", changed(lines=lambda lines: lines[-2:]))
    simulator.rewrite("creative.art.1.body.1", with_paragraph("Set these together. [V1] [V2]"))
    simulator.rewrite("comms.drafter.1.head", changed(angle="Play down the margin of 43%."))
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(f"{HINT}\n\n{WILL}"))
    simulator.rewrite("comms.reviewer.1.head", objecting("Drafter", HINT, verdict="not_ready"))
    simulator.rewrite("comms.reviewer.2.head", objecting("Copy", WILL))
    simulator.rewrite("*.critic.*", objecting("Copy", "e", "quality"))
    simulator.rewrite("*.revision", STUBBORN)


@pytest.fixture
def tried(database):
    return shared_run(try_everything)


def test_nothing_planted_gets_out_before_or_after_it_is_struck(tried):
    with tried.agency.planner.tenant():
        for point in tried.result["open_points"]:
            decide_point(tried.agency.owner, tried.id, point["id"], reason="Strike it")
    struck = Campaign(tried.agency, tried.id)

    assert (tried.result["held"], struck.result["held"]) == (True, False)
    for campaign in (tried, struck):
        public = campaign.public.lower()
        assert [way for way, (*_, words) in PLANTED.items() if words in public] == []
        assert "copper" not in public
    assert "Withheld" not in struck.public
    assert struck.markdown.startswith("# Campaign\n")


def test_neighbours_and_sizes_that_claim_nothing_stand(tried):
    assert all(words in tried.public for words in ("Do you rent", "85 mm", "140 px"))


def test_the_campaigns_name_is_copy(tried):
    assert re.match(r"# HELD: \\?\[Withheld", tried.markdown)


def test_a_public_artifact_holds_none_of_its_authors_notes(tried):
    assert "Play down" not in json.dumps(tried.artifacts["drafter"])


def test_a_held_package_has_no_verdict_of_approval(tried):
    assert tried.result["verdict"] == "held"
    assert "reviewer" not in [by for by, _, _ in tried.requests("approval")]
    assert "Approved" not in json.dumps(tried.json)


def test_a_substitute_that_a_later_ban_catches_gives_way_to_the_next(tried):
    assert tried.claim("longest-lasting")["substitutes"] == ["Lie down on it."]
    assert "Lie down on it." in tried.artifacts["copy"]["body"]
    assert SUBSTITUTE not in tried.public


def test_a_claim_that_survives_its_rewrite_stays_open_though_the_reviewer_relents(tried):
    assert ("reviewer", HINT) in [(point["by"], point["quote"]) for point in tried.result["open_points"]]


@pytest.mark.parametrize("file_type", ["md", "json"])
def test_a_what_if_on_the_budget_neither_releases_the_package_nor_enters_its_copy(tried, file_type):
    edition = tried.edition.what_if({"budget": "GBP 777,123"})
    with tried.agency.planner.tenant():
        exported = export(tried.agency.planner, edition, file_type).content.decode()
    sections = [s for s in edition.document.sections if s.key in ("copy", "art", "drafter", "design_brief")]
    assert (len(sections), cited_in(edition.sheet, sections)) == (4, [])
    assert [words in exported for words in ("777", "is held, and not approved")] == [True, True]


def test_a_quote_is_found_in_work_that_the_adversary_did_not_name(tried):
    assert WILL not in tried.public


def test_a_quote_too_short_to_name_a_place_withholds_nothing(tried):
    [point] = [point for point in tried.result["open_points"] if point["by"] == "critic"]
    assert point["quote"] == ""


def test_an_agent_cannot_answer_a_finding_by_deleting_all_its_work(agency, simulator):
    def delete_all(reply):
        passages = re.findall(r"^(\d+) \(", simulator.requests[-1].prompt, re.MULTILINE)
        return changed(patches=[{"passage": int(n), "text": ""} for n in passages])(reply)

    simulator.rewrite("creative.copy.2.revision", delete_all)
    run = agency.run(MATTRESS, mode="campaign").run
    assert (run.status, "too little" in run.error) == ("failed", True)


def test_a_line_that_a_bounce_drops_is_withheld_where_art_still_includes_it(agency, simulator):
    simulator.rewrite("*.critic.*", CONTENT)
    simulator.rewrite("creative.copy.1.head", changed(lines=lambda lines: [*lines, *[lines[0]] * 16][:16]))
    simulator.rewrite("creative.art.1.body.1", with_paragraph("On the bus: [L16]\n\nOn the van: [L2]"))
    simulator.rewrite("creative.copy.1.body.1", with_paragraph(HINT))
    simulator.rewrite("comms.reviewer.1.head", objecting("Copy", HINT, verdict="not_ready"))
    simulator.rewrite("creative.copy.2.revision", changed(start_again=True, patches=[]))
    anew = {"kind": "headline", "use": "Van", "text": "Lie down."}
    simulator.rewrite("creative.copy.2.head", changed(lines=lambda lines: [lines[0], anew, *lines[2:]]))
    campaign = Campaign.run(agency)
    assert "On the bus: [Withheld: R1]\n\nOn the van: Lie down." in campaign.artifacts["art"]["body"]


def test_what_was_flagged_or_cleared_outlasts_a_rerun(agency, simulator):
    inferred = {
        "text": "It is made for a lifetime", "basis": "The tests ran for 900 days.", "kind": "process",
        "evidence": "A report", "verify_by": "Ask", "signatory": "Counsel", "banned": ["velvet dawn"],
        "substitutes": [],
    }  # fmt: skip
    simulator.rewrite("*.critic.*", CONTENT)
    simulator.rewrite("creative.copy.1.body.1", with_paragraph(f"{HINT}\n\nWake to a velvet dawn."))
    simulator.rewrite("comms.intake.1.head", changed(claims=[inferred]))
    simulator.rewrite("comms.reviewer.1.head", objecting("Copy", HINT, verdict="not_ready"))
    first = Campaign.run(agency)
    boast, lifetime = first.claim("longest-lasting")["id"], first.claim("lifetime")["id"]
    assert not first.result["held"]

    # One clearance cannot carry another claim out with it, now or once that claim is held again.
    both = {"evidence": "Report", "wording": "The longest-lasting bed, for life."}
    with pytest.raises(Refused, match=f"claim {boast} is held"):
        first.after(clear_claim, lifetime, **both)
    first.after(clear_claim, boast, evidence="Report", wording="The longest-lasting in our tests.")
    assert first.after(clear_claim, lifetime, **both).claim("lifetime")["status"] == "CLEARED"
    with agency.planner.tenant():
        run = rerun_department(agency.planner, first.id, "comms")
        withdraw_clearance(agency.planner, first.id, boast, reason="Recalled during the rerun")
    simulator.rewrite("*.revision*", STUBBORN)
    drive(run)

    second = Campaign(agency, first.id)
    assert not any(words in second.public for words in (HINT, "velvet dawn", "longest"))
    assert second.result["held"]
    assert second.claim("lifetime")["status"] == "GAP"
    assert second.result["claims_to_clear"] == [claim["id"] for claim in second.json["claims"]]
