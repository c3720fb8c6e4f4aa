"""The rules of an evaluation, each with a model that tries to break it."""

import json
import re
from decimal import Decimal

import pytest

from config import ROOT
from exports.markdown import to_markdown
from tests.cast import Agency
from tests.debates.test_simulated import as_json, clean_run
from tests.debates.test_strategy import edit, prompts

CAMPAIGN = (ROOT / "samples" / "meal-kit-campaign.txt").read_text(encoding="utf-8")
OPENING = "We sell bicycle repairs in Leeds. We want 400 customers by June. The budget is GBP 30,000. "
SMALL = {"rounds": 2, "roster": ["strategist", "performance", "skeptic", "media_planner"]}


@pytest.fixture(scope="module")
def evaluated(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        agency = Agency("Evaluated")
        return agency, agency.run(CAMPAIGN, {}, "evaluate")


@pytest.fixture
def evaluate(agency):
    return lambda brief=CAMPAIGN: agency.run(brief, SMALL, "evaluate")


def column(run, name):
    return [line[name] for line in run["result"]["channels"]["lines"]]


def test_six_seats_hand_the_campaign_back_revised(evaluated, database):
    run, document = clean_run(*evaluated), to_markdown(evaluated[1])
    assert len(run["turns"]) == 18
    assert "media_planner" not in {turn["seat"] for turn in run["turns"]}
    assert not [call for call in run["calls"] if call["step"].startswith("ground")]
    sections = re.split(r"^## \d\. ", document, flags=re.MULTILINE)[1:5]
    assert [part.split("\n")[0] for part in sections] == [
        "Positioning",
        "Audience",
        "Channel shares",
        "Funnel",
    ]
    for part in sections:
        assert re.findall(r"^### (.*)", part, re.MULTILINE) == ["What it is now", "What it should be", "Why"]
    verdict = run["result"]["verdict"]
    assert {number for risk in verdict["risks"] for number in risk["answers_flags"]} == {1, 2, 3}
    assert verdict["dissent"][0]["position"] in {turn["position"] for turn in run["turns"]}
    assert verdict["kpis"]
    assert verdict["steps"]


def test_code_works_out_todays_shares_and_what_both_campaigns_yield(evaluated, database):
    run = as_json(*evaluated)
    assert column(run, "share_now") == [54, 18, 28, None]
    assert column(run, "cost_per_lead")[:3] == [20, 12, 80]
    funnel = run["result"]["funnel"]
    leads = sum(a // c for a, c in zip(column(run, "amount"), column(run, "cost_per_lead"), strict=True))
    assert funnel["results"] == leads * funnel["stages"][1]["rate"] // 100
    assert funnel["results_from_shift_alone"] == leads * 22 // 100
    assert funnel["results_unchanged"] == (64_800 // 20 + 21_600 // 12 + 33_600 // 80) * 22 // 100


def test_a_what_if_keeps_the_whole_and_flips_the_target(evaluated, database):
    agency, edition = evaluated
    run = as_json(agency, edition.what_if({"budget": "GBP 77,777"}))
    assert (sum(column(run, "amount")), sum(column(run, "share"))) == (77_777, 100)
    assert column(run, "share_now") == [54, 18, 28, None]
    assert run["what_if"]["flipped"] == [{"says": "Campaign target", "holds": False}]


def test_shares_that_miss_100_are_sent_back_and_then_made_to_total_it(agency, evaluate, simulator):
    simulator.rewrite(
        "decision", edit(lambda d: [n.update(share=s) for n, s in zip(d["lines"], (1, 1, 0, 1), strict=True)])
    )
    run = as_json(agency, evaluate())
    assert "shares total 3, not 100" in prompts(simulator, "decision")[1]
    assert [Decimal(str(share)) for share in column(run, "share")] == list(
        map(Decimal, ["33.4", "33.3", "0", "33.3"])
    )
    assert sum(column(run, "amount")) == 120_000


def test_a_figure_for_today_that_the_brief_does_not_give_is_never_shown(agency, evaluate, simulator):
    def invent(decision):
        first, second, third, _ = decision["lines"]
        first.update(spend_now="", share_now="54%")
        second.update(spend_now="N1")
        third.update(share_now="D1")
        decision["stages"][0]["rate_now"] = decision["stages"][0]["rate"]

    simulator.rewrite("decision", edit(invent))
    edition = evaluate()
    run = as_json(agency, edition)
    assert "spend_now rests on a guess" in prompts(simulator, "decision")[1]
    assert column(run, "share_now") == [None] * 4
    assert column(run, "spend_now") == [None, None, 28_000, None]
    funnel = run["result"]["funnel"]
    assert (funnel["stages"][1]["rate_now"], funnel["results_unchanged"]) == (None, None)
    assert "| Paid social | not stated |" in to_markdown(edition)


def test_a_comparison_that_counts_nothing_from_a_running_channel_says_so(agency, evaluate, simulator):
    simulator.rewrite("decision", edit(lambda d: d["lines"][2].update(cost_per_lead="", share=0)))
    simulator.rewrite("decision", edit(lambda d: d["lines"][0].update(channel="")), times=1)
    edition = evaluate()
    assert "These are empty: channel." in prompts(simulator, "decision")[1]
    assert "it would bring 1,108=. That counts nothing from Outdoor," in to_markdown(edition)


def test_a_typed_funnel_rate_gives_no_verdict_and_a_resume_asks_only_the_chair(obelus, simulator):
    simulator.rewrite("decision", edit(lambda decision: decision["stages"][0].update(rate="40%")))
    brief = f"{OPENING}Our current campaign puts 70% into Facebook and 30% into radio."
    run = obelus("debate", "--mode", "evaluate", "--text", brief, "--rounds", 2, "--json", status=1).json
    assert run["result"] is None
    assert "rate must be the id of a figure" in run["error"]
    simulator.reset()
    run = obelus("resume", run["id"], "--json").json
    assert (run["status"], column(run, "share_now")) == ("done", [70, 30, None])
    assert {step.partition(".")[0] for step in simulator.steps_called} == {"decision", "section"}


def test_a_false_claim_on_the_target_is_sent_back_and_a_blank_part_is_a_gap_until_a_resume(
    agency, evaluate, simulator, obelus
):
    simulator.rewrite("decision", edit(lambda d: d.update(meets_target=not d["meets_target"])), times=1)
    simulator.rewrite("section.channels", lambda reply: json.dumps(json.loads(reply) | {"why": " "}))
    edition = evaluate()
    assert "so meets_target is wrong" in prompts(simulator, "decision")[1]
    before = as_json(agency, edition)["result"]
    assert (edition.run.status, before["gaps"]) == ("partial", ["channels"])
    document = to_markdown(edition)
    assert "could not be written: Channel shares" in document
    assert "| Paid search | 18%=" in document
    simulator.reset()
    after = obelus("resume", edition.run.id, "--json").json["result"]
    assert (simulator.steps_called, after["gaps"]) == (["section.channels"], [])
    assert [after[key] for key in ("verdict", "funnel")] == [before[key] for key in ("verdict", "funnel")]


def test_with_no_stage_between_a_lead_is_a_result(agency, evaluate, simulator):
    simulator.rewrite("decision", edit(lambda d: d.update(stages=[], leads="orders", meets_target=True)))
    edition = evaluate()
    run = as_json(agency, edition)
    funnel = run["result"]["funnel"]
    assert (funnel["results"], funnel["results_unchanged"]) == (sum(filter(None, column(run, "leads"))), 5460)
    document = to_markdown(edition)
    assert "orders against a target of 1,600" in document
    assert "| Stage | If nothing changes | As revised |" in document


def test_a_brief_with_no_campaign_is_asked_for_one(evaluate, simulator):
    run = evaluate(OPENING).run
    assert (run.status, simulator.steps_called) == ("waiting", ["intake"])
    assert "campaign" in run.question
