"""The referees and the judge try to break the rules."""

import json
import re

import pytest
from django.db import DatabaseError, connection

from debates.actions import put_to_panel
from debates.council.verdicts import POINTS
from runs.actions import stop_run
from tests.cast import drive
from tests.debates.councils import BRIEF, HEADLINE, LEAN, as_json, document_of, edit, fault, hold, resumed

PILOT = "Last May a pilot won 300 subscribers at EUR 21 each"


def test_the_worst_point_is_the_verdict_and_a_veto_binds_the_judge(agency, simulator):
    fault(simulator, "proven", "FIX", "permission")
    fault(simulator, "proven", "VETO", "audience", quote="SEE HOW  it works")
    edit(simulator, "referee.compliance.*", verdict="PASS")
    edit(simulator, "ruling.*", proposal="proven", reasons=["Ship it regardless."], ruling="GO")
    run = hold(agency, LEAN)
    result = run["result"]
    assert (result["ruling"], result["card"], result["proposals"][0]["gate"]) == ("NO-GO", None, "VETO")
    assert "the gate binds" in result["reason"]
    assert result["way_to_go"]["changes"] == ["Mend the permission.", "Mend the audience."]
    assert run["reviews"][1] == {
        "kind": "veto",
        "by": "compliance",
        "target": "proven",
        "granted": True,
        "point": "audience",
        "quote": "See how it works",
        "reason": "Unproven.",
        "remedy": "Mend the audience.",
    }


def test_a_fix_allows_no_plain_go_and_the_judge_adds_nothing(agency, simulator):
    edit(simulator, "propose.strategist", offer="Any of {B1|900} bikes, on the usual terms.")
    fault(simulator, "proven", "FIX", "offer", quote="offer: Any of {B1|900} bikes")
    edit(
        simulator,
        "ruling.*",
        reasons=["It is sound.", "Add a zeppelin for EUR 77,777."],
        risks=["A zeppelin may burst", "proven/strategist"],
        card={"headline": "Zeppelin"},
        ruling="GO",
    )
    run = hold(agency, LEAN)
    result = run["result"]
    assert (result["ruling"], result["reason"]) == ("GO-WITH-FIXES", "It is sound.")
    assert (result["card"]["headline"], result["card"]["fixes"]) == (HEADLINE, ["Mend the offer."])
    assert result["fixes"][0]["quote"] == "Any of 900 bikes"
    assert len({risk["id"] for risk in result["risks"]}) == 3
    assert "eppelin" not in json.dumps(run)


def test_a_ruling_whose_reasons_were_all_struck_out_says_so(agency, simulator):
    edit(simulator, "ruling.*", reasons=["It will return EUR 77,777."])
    assert "struck out" in hold(agency, LEAN)["result"]["reason"]


def test_a_veto_is_not_lost_when_the_gate_is_sent_back_for_something_else(agency, simulator):
    fault(simulator, "proven", "VETO", times=1)
    fault(simulator, "proven", "FIX", "offer", quote="Guaranteed to thrill", times=1)
    result = hold(agency, LEAN)["result"]
    assert simulator.steps_called.count("referee.compliance.proven") == 2
    assert (result["ruling"], result["proposals"][0]["gate"]) == ("NO-GO", "VETO")


def test_the_card_flags_the_words_at_fault_wherever_they_stand(agency, simulator):
    edit(simulator, "propose.strategist", **dict.fromkeys(["why", "headline", "body"], "Fastest in town."))
    fault(simulator, "proven", "FIX", quote="Fastest in town")
    document = document_of(agency, hold(agency, LEAN))
    for part in ("Headline", "Body copy"):
        assert f"| {part} | Fix before launch: Mend the claims." in document


def test_a_no_go_says_what_would_make_it_a_go_in_others_words(agency, simulator):
    fault(simulator, "proven", "FIX", "offer")
    wall = "Neither {B1} nor {B2} nor {B3} nor {A1} is safe."
    asked = ["Proven/devils_advocate/2", "Hire a zeppelin"]
    edit(simulator, "ruling.*", proposal="none", would_go=asked, reasons=["Wait.", "It is all guessed."])
    edit(simulator, "ruling.*", times=1, reasons=[wall])
    run = hold(agency, LEAN)
    changes = ["Launch with text ads, and film only once the page converts.", "Mend the offer."]
    assert run["result"]["way_to_go"] == {"proposal": "proven", "changes": changes}
    assert "at most 3 figures" in simulator.requests[-1].prompt
    document = document_of(agency, run)
    assert "- Wait.\n- It is all guessed." in document
    assert f"1. {changes[0]}\n2. {changes[1]}" in document.partition("### What would make it a GO")[2]
    assert "eppelin" not in json.dumps(run)


def spoil(change):
    return lambda simulator: edit(simulator, "referee.compliance.*", change)


SHORT_OF_A_GATE = {
    "unreadable": lambda s: s.fail("referee.compliance.*", "nonsense"),
    "missing": lambda s: s.fail("referee.compliance.*", "refuse"),
    "partial": spoil(lambda reply: reply["points"].pop()),
    "a point twice": spoil(lambda reply: reply["points"][0].update(point="rights")),
    "no verdict": spoil(lambda reply: reply["points"][0].update(verdict="N/A")),
    "invented quote": lambda s: fault(s, "proven", "FIX", quote="Guaranteed to thrill"),
    "quotes the brief": lambda s: fault(s, "proven", "FIX", quote="12,000 subscribers"),
    "no quote": lambda s: fault(s, "proven", "VETO", quote=""),
}


def test_anything_short_of_a_whole_gate_gives_no_go(agency, simulator):
    run = None
    for name, misbehave in SHORT_OF_A_GATE.items():
        misbehave(simulator)
        run = resumed(agency, run) if run else hold(agency, LEAN)
        assert "referee.compliance.proven" in simulator.steps_called, name
        assert (run["status"], run["result"], run["reviews"]) == ("failed", None, []), name
        assert run["error"].startswith("Compliance did not answer, so there is no GO."), name
        simulator.reset()
    assert resumed(agency, run)["result"]["ruling"] == "GO"
    assert simulator.steps_called == ["referee.compliance.proven", "ruling.judge.forward"]


def test_a_proposal_with_no_gate_cannot_be_picked(agency, simulator):
    simulator.fail("referee.compliance.proven", "empty")
    edit(simulator, "ruling.*", proposal="proven")
    run = hold(agency)
    assert run["result"]["ruling"] == "NO-GO"
    assert any("no usable answer" in notice for notice in run["notices"])
    assert run["result"]["way_to_go"]["changes"] == ["Have Compliance run its gate on it."]


@pytest.mark.parametrize(
    ("forward", "mirrored", "stands"), [("proven", "none", None), ("untried", "proven", "proven")]
)
def test_of_two_judgements_the_more_cautious_stands(agency, simulator, forward, mirrored, stands):
    edit(simulator, "ruling.judge.forward", proposal=forward)
    edit(simulator, "ruling.judge.mirrored", proposal=mirrored)
    run = hold(agency)
    result = run["result"]
    assert (result["proposal"], result["split"], result["readings"]) == (stands, True, [forward, mirrored])
    assert any("The more cautious choice stands." in notice for notice in run["notices"])


def test_the_devils_advocate_is_not_turned_by_guesses_wishes_or_inventions(agency, simulator):
    named = [
        "D1",
        "A1",
        "B2",
        "F9",
        "we want 12,000 subscribers by autumn",
        "The proposed campaign is search and social ads",
        "A survey showed strong demand",
        "a",
    ]
    edit(simulator, "referee.devils_advocate", backs="proven", evidence=named, summary="I am convinced.")
    run = hold(agency, LEAN)
    assert run["result"]["devils_advocate"] == {"backs": "none", "evidence": []}
    assert simulator.steps_called.count("referee.devils_advocate") == 2
    assert "I am convinced." not in json.dumps(run)


def test_the_devils_advocate_is_turned_by_the_brief_and_by_a_members_fact(agency, simulator):
    fact = "The waiting list holds 4,000 names."
    edit(simulator, "referee.devils_advocate", backs="proven", evidence=[PILOT, "F1", fact])
    run = agency.start(f"{BRIEF}\n{PILOT}.", LEAN, "council")
    with agency.planner.tenant():
        put_to_panel(agency.planner, run.id, fact, is_fact=True, source="The CRM")
    drive(run)
    advocate = as_json(agency, run.id)["result"]["devils_advocate"]
    assert (advocate["backs"], advocate["evidence"][0]) == ("proven", f"“{PILOT}”")
    assert ["4,000¶F1" in evidence for evidence in advocate["evidence"]] == [False, True, True]


def test_the_devils_advocate_leaves_compliance_alone(agency, simulator):
    edit(simulator, "referee.devils_advocate", lambda reply: reply["objections"][0].update(ground="legal"))
    run = hold(agency, LEAN)
    assert (run["status"], run["result"]) == ("failed", None)
    assert "objections.0.ground" in run["error"]


def test_the_database_lets_no_ruling_past_its_gate(agency):
    """In SQL, as the app's own role."""

    def accepts(*statements):
        try:
            with agency.planner.tenant(), connection.cursor() as cursor:
                for statement in statements:
                    cursor.execute(*statement)
        except DatabaseError:
            return False
        return True

    def gate(run, *verdicts):
        sql = f"INSERT INTO council_gate (run_id, proposal, faults, {', '.join(POINTS)}) VALUES "
        return sql + f"(%s, 'proven', '[]'{', %s' * 6})", [run, *verdicts, *["PASS"] * (6 - len(verdicts))]

    def ruling(run, word, verdict, proposal="proven"):
        columns = "run_id, word, gate_verdict, proposal, currency, cpa_ceiling, mer_floor, kill_on"
        sql = f"INSERT INTO council_ruling ({columns}) VALUES (%s, %s, %s, %s, 'EUR', 1, 1, '2999-01-01')"
        return sql, [run, word, verdict, proposal]

    def rulings_accepted(run):
        attempts = [
            (word, verdict, proposal)
            for word in ("GO", "GO-WITH-FIXES", "go")
            for verdict in (None, "VETO", "FIX", "PASS")
            for proposal in ("", "untried", "proven")
        ]
        return [attempt for attempt in attempts if accepts(ruling(run, *attempt))]

    ungated, vetoed, to_fix, passed = (agency.start(BRIEF, LEAN, "council").id for _ in range(4))
    assert not accepts(gate(ungated, None))
    assert not accepts(gate(ungated, ""))
    assert accepts(gate(vetoed, "FIX", "PASS", "VETO"), gate(to_fix, "PASS", "FIX"), gate(passed))
    assert not accepts(gate(vetoed))
    assert not accepts(("UPDATE council_gate SET offer = 'PASS' WHERE run_id = %s", [vetoed]))
    assert not accepts(("DELETE FROM council_gate WHERE run_id = %s", [vetoed]))
    assert rulings_accepted(ungated) == rulings_accepted(vetoed) == []
    assert rulings_accepted(to_fix) == [("GO-WITH-FIXES", "FIX", "proven")]
    assert rulings_accepted(passed) == [("GO", "PASS", "proven")]
    assert not accepts(("UPDATE council_ruling SET mer_floor = 2 WHERE run_id = %s", [passed]))
    with agency.planner.tenant():
        for run in (ungated, vetoed, to_fix, passed):
            stop_run(agency.planner, run)


def test_a_value_that_only_a_quotation_holds_is_listed_with_no_ruling_on_it(agency, simulator):
    edit(simulator, "referee.devils_advocate", summary="Learning takes {not A1|80} events a week.")
    document = document_of(agency, hold(agency, LEAN))
    ref = re.search(r"Learning takes 80§(D\d+)", document)[1]
    [card] = (line for line in document.splitlines() if line.startswith(f"| {ref} "))
    assert "Offered in place of A1. Nobody challenged it." in card
