"""No uncleared claim gets out, however the model behaves."""

from datetime import timedelta

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.utils import timezone

from accounts.errors import Refused
from departments import models
from departments.actions import clear_claim, decide_point, withdraw_clearance
from departments.agents import THIRTEEN
from runs.models import Event
from tests.departments.campaigns import (
    CONTENT,
    MATTRESS,
    SMALL_PRINT,
    STUBBORN,
    Campaign,
    changed,
    shared_run,
    with_line,
    with_paragraph,
)

WORDING = "Rated for 25 years of use by the Furniture Test House."


def test_a_superlative_in_the_brief_is_a_gap_and_only_its_substitute_is_public(agency, simulator):
    softer = {"substitutes": ["Built to outlast the rest.", "Made for the long sleep."]}
    simulator.rewrite("*.clerk.*", changed(claims=lambda claims: [claim | softer for claim in claims]))
    simulator.rewrite("creative.copy.1.body.1", with_paragraph("It is the Longest Lasting in Europe."))
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph("**Headline:** The longest-lasting bed."))
    campaign = Campaign.run(agency)

    claim = campaign.claim("longest-lasting")
    assert (claim["source"], claim["status"], claim["clearance"]) == ("stated", "GAP", None)
    assert all(claim[field] for field in ("evidence_needed", "verify_by", "signatory"))
    assert claim["substitutes"] == ["Made for the long sleep."]  # each is checked like any other line
    assert not any(word in campaign.public.lower() for word in ("longest", "outlast"))
    assert all(claim["substitutes"][0] in campaign.artifacts[agent]["body"] for agent in ("copy", "drafter"))
    assert list(campaign.artifacts) == [agent.key for agent in THIRTEEN]
    assert not campaign.result["held"]
    with agency.planner.tenant():
        handoffs = [event.data for event in Event.objects.filter(kind="handoff").order_by("seq")]
    assert [handoff["department"] for handoff in handoffs] == ["marketing", "creative", "comms"]
    assert all(claim["id"] in handoff["claims"] for handoff in handoffs)
    asked = {request.step: request.prompt for request in simulator.requests}
    for step in ("creative.concept.1.head", "comms.drafter.1.body.1"):
        assert f"[{claim['id']}] stated" in asked[step]
        assert "The assumption on which most depends" in asked[step]


def careless(simulator):
    simulator.rewrite("*.clerk.*", changed(claims=[], internal=[]))
    simulator.rewrite(
        "*.reviewer.*", changed(verdict="Approved with changes", conditions=["Get the permit."])
    )


def test_a_claim_that_the_clerk_misses_is_held_all_the_same(database):
    assert shared_run(careless).claim("longest-lasting")["raised_by"] == "code"


def test_what_is_at_fault_is_withheld_wherever_it_stands_and_however_it_is_spelled(agency, simulator):
    planted = {
        "creative.copy.1.body.2": "We are putting two hundred and forty thousand pounds behind it.",
        "creative.art.1.body.1": f"Small print: {SMALL_PRINT}",
        "comms.drafter.1.body.1": "### On the way to 4k mattresses",
        "comms.drafter.1.body.2": "| Fact | Detail |\n| --- | --- |\n| Margin | 43 per cent |",
        "comms.design_brief.1.body.2": "At the foot, set “Try it for 90 nights”.",
    }
    for step, text in planted.items():
        simulator.rewrite(step, with_paragraph(text))
    simulator.rewrite("creative.art.1.head", with_line("Certification pending.", "qualifier"))
    simulator.rewrite("*.revision", STUBBORN)
    simulator.rewrite("*.critic.*", CONTENT)
    campaign = Campaign.run(agency)

    for words in ("forty thousand", "laboratory", "4k", "43", "90 nights", "Certification"):
        assert words not in campaign.public
    points = campaign.result["open_points"]
    assert len(points) == 6
    assert all(f"[Withheld: {point['id']}]" in campaign.public for point in points)
    assert campaign.result["held"]
    assert campaign.markdown.startswith("# HELD")
    assert "Approved" not in campaign.markdown
    internal = next(point for point in points if "43" in point["quote"])
    assert internal["claim"] is None
    with pytest.raises(Refused, match="Only an objection to quality"):
        campaign.after(decide_point, internal["id"], reason="Fine by me", keep=True)


def test_only_a_person_clears_a_claim_and_only_while_the_clearance_lasts(agency, monkeypatch):
    campaign = Campaign.run(agency)
    claim, today = campaign.claim("longest-lasting"), timezone.localdate()
    for wording, evidence, refusal in [
        ("With a 43% margin.", "Accounts", "internal or embargoed"),
        (WORDING, " ", "evidence"),
    ]:
        with pytest.raises(Refused, match=refusal):
            campaign.after(clear_claim, claim["id"], evidence=evidence, wording=wording)

    cleared = campaign.after(
        clear_claim, claim["id"], evidence="Report 12", wording=WORDING, expires_on=today
    )

    assert cleared.claim("longest-lasting")["clearance"]["wording"] == WORDING
    assert all(WORDING in cleared.artifacts[agent]["body"] for agent in ("copy", "drafter"))
    assert claim["id"] not in cleared.result["claims_to_clear"]
    with monkeypatch.context() as tomorrow:
        tomorrow.setattr(timezone, "localdate", lambda: today + timedelta(days=1))
        assert Campaign(agency, campaign.id).public == campaign.public
    assert campaign.after(withdraw_clearance, claim["id"], reason="Recalled").public == campaign.public


def test_a_held_package_waits_for_a_person_to_decide_every_finding(agency, simulator):
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(f"{SMALL_PRINT} Our award-winning bed."))
    simulator.rewrite("comms.*.revision", STUBBORN)
    campaign = Campaign.run(agency)
    review, award = campaign.result["open_points"]

    half = campaign.after(decide_point, review["id"], reason="No laboratory was asked.")
    assert half.result["held"]
    whole = half.after(
        clear_claim, award["claim"], evidence="The certificate", wording="Bed of the Year, 2026."
    )

    assert not whole.result["held"]
    assert "Bed of the Year, 2026." in whole.artifacts["drafter"]["body"]
    assert not any(words in whole.public for words in ("Withheld", "laboratory", "award-winning"))
    assert "HELD" not in whole.markdown


def test_conditions_stand_until_they_are_signed_off(database):
    campaign = shared_run(careless)
    assert (campaign.result["standing"], campaign.result["held"]) == ("conditional", False)
    assert campaign.after(decide_point, "r1", reason="Permit on file").result["standing"] == "approved"


def test_a_package_in_another_language_says_that_only_a_model_checked_its_wording(agency, simulator):
    simulator.rewrite("intake", changed(language="de"))
    banned = {"banned": ["langlebig Matratze"]}
    simulator.rewrite("*.clerk.*", changed(claims=lambda claims: [claim | banned for claim in claims]))
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph("Von langlebigen Matratzen. Mit 240.000 GBP."))
    campaign = Campaign.run(agency)
    assert "only a model checked the wording" in campaign.markdown
    assert not any(words in campaign.public for words in ("langlebig", "240"))


def test_the_database_holds_the_contract_when_python_is_bypassed(agency):
    run = agency.start(MATTRESS, mode="campaign")
    words, none = {"segments": ["Words"]}, {"segments": []}
    prose = {"text": words, "evidence": words, "verify_by": words, "signatory": words}

    def claim(ref, source, basis, **more):
        return models.Claim.objects.create(run=run, ref=ref, source=source, basis=basis, **prose, **more)

    def review(kind, target):
        models.Review.objects.create(run=run, take=0, kind=kind, target=target, granted=True, findings=[])

    with agency.planner.tenant():
        held = claim("K1", "inferred", words)
        review("bounce", "creative")
        review("reject", "copy")
        for forbidden in (
            lambda: claim("K2", "inferred", none),
            lambda: claim("K2", "inferred", {"segments": [" "]}),
            lambda: claim("K2", "inferred", {}),
            lambda: claim("K2", "stated", none, quote="the best", span_start=0, span_end=8),
            lambda: models.Clearance.objects.create(claim=held, author_id=agency.owner.user_id, evidence=" "),
            lambda: review("bounce", "comms"),
            lambda: review("reject", "copy"),
        ):
            with pytest.raises(IntegrityError), transaction.atomic():
                forbidden()
        with pytest.raises(DatabaseError, match="Cannot update"), transaction.atomic():
            models.Claim.objects.update(text=none)
