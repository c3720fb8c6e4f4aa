"""Who hears what, and what the council delivers."""

import re
from datetime import date, timedelta
from decimal import Decimal

import pytest

from config import ROOT
from debates.actions import ask_follow_up
from debates.rosters.actions import save_seat
from debates.simulated.prompt import BLOCK
from tests.cast import drive
from tests.debates.councils import BRIEF, LEAN, as_json, document_of, edit, hold, prompt_of

SAMPLE = ROOT / "samples/meal-kits-council.txt"
ASSESSORS = ("media_buyer", "creative_lead", "funnel_engineer")


def test_each_seat_hears_only_what_it_may_and_the_judge_reads_both_orders(agency, simulator):
    edit(simulator, "propose.strategist", why="Aardvark.")
    edit(simulator, "propose.innovator", why="Buffalo.")
    for seat, word in zip(ASSESSORS, ("Cheetah.", "Dingo.", "Egret."), strict=True):
        edit(simulator, f"assess.{seat}", summary=word)
    edit(simulator, "referee.devils_advocate", summary="Ferret.")
    simulator.rewrite("swap.1.strategist.ship", lambda text: text.replace("ARGUMENT:", "ARGUMENT: Gecko."))
    simulator.rewrite("swap.1.strategist.kill", lambda text: text.replace("ARGUMENT:", "ARGUMENT: Heron."))
    run = hold(agency, {"rounds": 2})

    def heard(step):
        words = re.findall(
            "Aardvark|Buffalo|Cheetah|Dingo|Egret|Ferret|Gecko|Heron", prompt_of(simulator, step)
        )
        return "".join(sorted(word[0] for word in words))

    assert heard("propose.strategist") == heard("propose.innovator") == ""
    assert {heard(f"assess.{seat}") for seat in ASSESSORS} == {"AB"}
    assert heard("referee.devils_advocate") == heard("referee.compliance.untried") == "ABCDE"
    assert heard("swap.1.devils_advocate.kill") == "ABCDEF"
    assert heard("swap.2.devils_advocate.kill") == "ABCDEFG"
    assert heard("swap.2.devils_advocate.ship") == "ABCDEFH"
    assert heard("ruling.judge.forward") == "ABCDEFGH"
    assert len(simulator.steps_called) == len(set(simulator.steps_called)) == 19  # with no retry or repair

    prompts = [prompt_of(simulator, f"ruling.judge.{order}") for order in ("forward", "mirrored")]
    forward, mirrored = (BLOCK.findall(prompt) for prompt in prompts)
    assert sorted(forward) == sorted(mirrored)
    assert BLOCK.sub("", prompts[0]) == BLOCK.sub("", prompts[1])
    for kind, count in (("proposal_", 2), ("_by_", 4)):
        tags = [tag for tag, _ in forward if kind in tag]
        assert len(tags) == count
        assert [tag for tag, _ in mirrored if kind in tag] == tags[::-1]
    assert not re.search("(?i)claude|gpt|anthropic|openai", prompts[0])

    models = {call["step"]: call["model"] for call in run["calls"]}
    assert (
        len({models[s] for s in ("propose.innovator", "referee.devils_advocate", "ruling.judge.forward")})
        == 3
    )
    result = run["result"]
    assert (run["status"], result["ruling"], result["proposal"], result["split"]) == (
        "done",
        "GO",
        "proven",
        False,
    )
    assert [review["kind"] for review in run["reviews"]] == ["approval", "reject"]
    assert len(result["risks"]) == 3
    assert result["next_steps"]["do"]
    assert result["next_steps"]["confirm"]
    assert result["suspect_consensus"] == []
    kill = result["card"]["kill"]
    planned = [figure["value"] for figure in run["figures"] if figure["origin"] == "planned"]
    assert kill["cpa_ceiling"] in planned
    assert kill["mer_floor"] in planned


def test_a_lean_council_is_four_seats_on_the_builder(agency, simulator):
    run = hold(agency, LEAN)
    calls = {call["step"]: call["model"] for call in run["calls"] if call["step"] != "intake"}
    steps = {
        "propose.strategist",
        "referee.devils_advocate",
        "referee.compliance.proven",
        "ruling.judge.forward",
    }
    assert calls.keys() == steps
    assert set(calls.values()) == {
        agency.edition(run["id"]).run.profile["models"]["builder"].partition(":")[2]
    }

    with agency.planner.tenant():
        ask_follow_up(agency.planner, run["id"], "Why this one?")
    drive(agency.edition(run["id"]).run)
    assert "<proposal_proven>" in simulator.requests[-1].prompt
    assert as_json(agency, run["id"])["remarks"][0]["answer"]


@pytest.mark.parametrize(
    ("flags", "reason"), [(["--rounds", "3"], "1 or 2"), (["--lean", "--rounds", "2"], "no side-swap")]
)
def test_rounds_are_bounded(obelus, flags, reason):
    assert reason in obelus("debate", SAMPLE, "--mode", "council", *flags, status=2).err


def test_an_own_seat_sits_as_a_further_assessor(agency, obelus, simulator):
    with agency.planner.tenant():
        save_seat(agency.planner, name="Treasurer", mandate="Guard the cash flow.")
    debate = ("debate", SAMPLE, "--mode", "council", "--seats", "Treasurer")
    assert "lean council has none" in obelus(*debate, "--lean", status=2).err
    result = obelus(*debate, "--json").json["result"]
    (guest,) = result["proposals"][0]["assessments"].keys() - ASSESSORS
    assert "Guard the cash flow." in prompt_of(simulator, f"assess.{guest}")
    assert result["ruling"] == "GO-WITH-FIXES"
    assert "Our pilot in October" in result["devils_advocate"]["evidence"][0]


def test_code_and_not_the_media_buyer_says_whether_a_line_leaves_learning(agency, simulator):
    def spread_thin(reply):
        reply["placements"][0] |= {"ad_sets": 20, "share": 2}
        reply["placements"][1] |= {"bid": "cost_cap", "cap": 0.01}
        reply |= {"cpa_ceiling": 900, "mer_floor": 0.1}

    def wave_through(reply):
        reply["backs"] = "proven"
        for opinion in reply["opinions"]:
            opinion["verdict"] = "ready"

    edit(simulator, "propose.strategist", spread_thin)
    edit(simulator, "assess.*", wave_through)
    edit(simulator, "ruling.*", proposal="proven")
    run = hold(agency)
    result, edition = run["result"], agency.edition(run["id"])

    assert "cannot be ready" in [r.prompt for r in simulator.requests if r.step == "assess.media_buyer"][1]
    assert [p["assessments"]["media_buyer"] for p in result["proposals"]] == ["doubtful", "ready"]
    line = result["card"]["placements"][0]
    assert line["weekly_events"] == pytest.approx(350_000 * 0.02 / line["cost_per_event"] / 12 / 20, abs=0.06)
    failed = [check["says"] for check in run["checks"] if not check["holds"]]
    assert "Ad sets on Paid search leave the learning phase" in failed
    assert "The cap on Paid social can win auctions" in failed
    assert any("fails a delivery check" in notice for notice in run["notices"])

    flipped = edition.what_if({"A1": Decimal(1)}).flipped()
    assert [edition.sheet.spell(check.says) for check in flipped] == [
        "Ad sets on Paid search leave the learning phase"
    ]

    # These seats share a family, and were all made to back one proposal.
    seats = ["Media Buyer", "Creative Lead", "Funnel Engineer", "Judge"]
    assert result["suspect_consensus"] == [{"seats": seats, "backs": "proven"}]
    assert any(notice.startswith("Suspect consensus") for notice in run["notices"])
    assert "Suspect consensus" in prompt_of(simulator, "referee.devils_advocate")


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"production_share": 60}, "more than the budget"),
        ({"kill_on": "2001-01-01"}, "kill_on must fall"),
        ({"worry": {"risk": "", "remedy": " "}}, "may not be empty: risk, remedy"),
        ({"cpa_ceiling": 0.01}, "above its own ceiling"),
    ],
)
def test_a_proposal_that_does_not_add_up_is_sent_back(agency, simulator, fields, complaint):
    edit(simulator, "propose.strategist", times=1, **fields)
    assert hold(agency, LEAN)["status"] == "done"
    assert complaint in [r.prompt for r in simulator.requests if r.step == "propose.strategist"][1]


def test_kill_criteria_allow_for_production_being_paid_first(agency, simulator):
    """On plan, a week into twelve, a twelfth of the conversions must bear all of the production."""

    def kill_early(reply):
        reply["kill_on"] = str(date.fromisoformat(reply["starts"]) + timedelta(weeks=1))

    edit(simulator, "propose.strategist", kill_early)
    run = hold(agency, LEAN)
    assert "above its own ceiling" in [r.prompt for r in simulator.requests if "propose" in r.step][-1]
    card, conversions = run["result"]["card"], run["result"]["proposals"][0]["conversions"]
    by_then = (card["production"] + (card["spend"] - card["production"]) / 12) / (conversions / 12)
    assert card["kill"]["expected_cpa"] == pytest.approx(by_then, rel=0.001)
    assert any("paused even if" in notice for notice in run["notices"])


def test_a_first_stage_says_what_it_holds_back_and_who_called_it_blocked(agency, simulator):
    edit(simulator, "assess.funnel_engineer", lambda reply: reply["opinions"][1].update(verdict="blocked"))
    edit(simulator, "ruling.*", proposal="untried")
    run = hold(agency)
    assert "Hold back the other EUR 140,000" in document_of(agency, run).partition("## Campaign card")[0]
    assert any("Funnel Engineer" in notice and "blocked" in notice for notice in run["notices"])


def test_a_seat_that_will_not_hold_its_side_stops_the_run_until_it_does(agency, obelus, simulator):
    simulator.rewrite("swap.1.devils_advocate.ship", lambda text: text.replace("SIDE: ship", "SIDE: kill"))
    run = obelus("debate", "--text", BRIEF, "--mode", "council", "--json", status=1).json
    assert "Your side is ship" in run["error"]
    simulator.reset()
    assert obelus("resume", run["id"], "--json").json["result"]["ruling"] == "GO"
    assert sorted(simulator.steps_called) == [
        "ruling.judge.forward",
        "ruling.judge.mirrored",
        "swap.1.devils_advocate.ship",
    ]


def test_no_seats_number_reaches_the_document_without_a_mark(agency, obelus, simulator):
    prose = "play|why|offer|channel|finding|risk|remedy|reason|summary|what|would_turn"
    simulator.rewrite(
        "[par]*", lambda text: re.sub(f'("(?:{prose})": ")', r"\g<1>EUR 7,654 is at stake. ", text)
    )
    simulator.rewrite("swap.*", lambda text: text.replace("POSITION:", "POSITION: EUR 7,654 is at stake."))
    document = obelus("debate", SAMPLE, "--mode", "council").out
    assert set(re.findall("7,654(.)", document)) == {"§"}
