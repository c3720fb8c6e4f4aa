"""What the simulator answers: the first run of everyone who has no key."""

import json
import re
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from briefs.quotes import find_quote
from config import ROOT
from debates.simulated.naming import market_phrase, product_phrase
from exports.markdown import to_markdown
from exports.run_json import run_json
from provenance.facts import add_rate
from runs.formats import format_named
from runs.prompts import quoted
from tests.cast import BRIEF, QUICK

SAMPLES = ROOT / "samples"
CLARIFIED = "\n\nClarification, which overrides the above:\n"


def reply_to(step, prompt):
    return format_named("strategy").simulate(step, prompt)


def as_json(agency, edition):
    with agency.planner.tenant():
        return run_json(edition)


def clean_run(agency, edition):
    """Its JSON, once it is known to have needed no retry and no repair, and to have sourced every figure."""
    run = as_json(agency, edition)
    assert run["status"] == "done", run["error"] or run["question"]
    steps = Counter(call["step"] for call in run["calls"])
    assert [step for step, calls in steps.items() if calls > 1 or step.startswith("repair.")] == []
    assert [entry["statement"] for entry in run["assumptions"] if entry["unsourced"]] == []
    assert [figure["text"] for figure in run["figures"] if figure["origin"] == "dangling"] == []
    assert not re.search(r"[{}]|\$[a-z]|n/a", to_markdown(edition))
    return run


def words_of(turn):
    return f"{turn['position']} {turn['reasoning']} {turn['challenge']}"


def value_of(run, statement):
    return next(entry["value"] for entry in run["assumptions"] if entry["statement"] == statement)


def test_a_full_debate_has_a_real_ones_length_and_repeats_nothing(finished, database):
    run, document = clean_run(*finished), to_markdown(finished[1])
    assert len(run["turns"]) == 21
    assert all(155 <= len(words_of(turn).split()) <= 185 for turn in run["turns"])
    strategy = document[: document.index("## 10.")]
    assert 5_000 <= len(re.findall(r"\w\S*", strategy)) <= 6_500
    paragraphs = [line for line in strategy[strategy.index("## 1.") :].splitlines() if line[:1].isalpha()]
    text = " ".join([*paragraphs, *map(words_of, run["turns"])])
    sentences = Counter(re.split(r"(?<=[.?]) ", text))
    assert [sentence for sentence, times in sentences.items() if times > 1] == []


def test_each_section_is_as_long_as_its_prompt_asks(agency, simulator):
    agency.run()
    asked = {
        request.step: (request.prompt, *map(int, limits.groups()))
        for request in simulator.requests
        if request.step.startswith("section.")
        and (limits := re.search(r"in (\d+) to (\d+) words", request.prompt))
    }
    assert len(asked) == 10
    for step, (prompt, fewest, most) in asked.items():
        assert fewest * 0.9 <= len(re.findall(r"\w\S*", reply_to(step, prompt))) <= most * 1.1, step


def test_the_chair_adopts_one_of_the_disputed_rates_and_answers_every_flag(finished, database):
    run, document = as_json(*finished), to_markdown(finished[1])
    disputes = [entry["id"] for entry in run["assumptions"] if entry["supersedes"]]
    assert len(disputes) == 3
    assert len([ref for ref in disputes if f"§{ref}" in run["checks"][0]["finding"]]) == 1
    assert sorted(re.findall(r"Answers audit flags? (\d)", document)) == ["1", "2", "3", "4"]
    assert "— Skeptic, round 3" in document


@pytest.mark.parametrize("others", [["creative", "audience"], ["brand", "strategist"]])
def test_seats_name_only_seats_that_are_on_the_panel(agency, others):
    roster = [*others, "skeptic", "media_planner"]
    run = clean_run(agency, agency.run(options={"rounds": 3, "roster": roster}))
    absent = {"strategist", "creative", "performance", "audience", "brand"} - set(others)
    for turn in run["turns"]:
        assert not [seat for seat in absent if seat.capitalize() in words_of(turn)]
        assert bool(turn["challenged"]) == (turn["round"] > 1)


@pytest.mark.parametrize(
    ("brief", "says", "lines", "cpm"),
    [
        (
            (SAMPLES / "payroll-software-email.txt").read_text(encoding="utf-8"),
            "the payroll software in Ireland",
            4,
            None,
        ),
        (
            "Opening a ramen shop in Osaka. ¥4,500,000 for marketing. Goal: 6,000 visits in three months.",
            "the ramen shop in Osaka",
            3,
            (300, 2_000),
        ),
        (
            (
                "Market: Nairobi\nProduct: solar home kits\nBudget: KES 8 million\n"
                "Objective: grow from 1,200 to 4,000 customers"
            ),
            "against a target of 2,800",
            4,
            (100, 600),
        ),
        (
            "Our charity shelter in Kuwait wants to raise KWD 9,000 by December with a budget of KWD 1,200.",
            "donors",
            2,
            (1, 5),
        ),
        ("Craft gin, UK, £60k budget, want to build awareness.", "the craft gin in the UK", 4, (3, 15)),
    ],
    ids=["e-mail", "yen", "from-a-start", "money-goal", "no-count"],
)
def test_a_plan_suits_its_briefs_currency_budget_and_target(agency, brief, says, lines, cpm):
    edition = agency.run(brief)
    run = clean_run(agency, edition)
    assert says in to_markdown(edition).partition("###")[0]
    assert len(run["result"]["media_plan"]["channels"]) == lines
    if cpm:
        assert cpm[0] <= value_of(run, "Meta feed and Reels CPM") <= cpm[1]
    numbers = re.findall(r"(?:bring|target of) ([\d,]+)", run["checks"][0]["finding"])
    results, target = (Decimal(number.replace(",", "")) for number in numbers)
    assert Decimal("0.8") <= results / target <= Decimal("1.25")


def test_a_target_out_of_reach_is_said_to_be(agency):
    edition = agency.run(settled={"budget": "EUR 2,000"})
    assert not clean_run(agency, edition)["checks"][0]["holds"]
    assert "the budget does not buy the target" in to_markdown(edition)


def test_a_phase_ends_on_the_briefs_own_date(agency, simulator):
    agency.run()
    prompt = next(request.prompt for request in simulator.requests if request.step == "decision")
    prompt = re.sub(r"\d{4}-\d\d-\d\d", "2030-01-10", prompt)
    phases = json.loads(reply_to("decision", prompt))["phases"]
    assert date.fromisoformat(phases[0]["starts"]) > date(2030, 1, 31)
    assert phases[-1]["ends"] == "2030-09-30"  # "by autumn"


def test_an_agencys_fact_replaces_the_assumption_that_it_measures_and_no_other(agency):
    with agency.planner.tenant():
        for statement, value in [
            ("Instagram CPM in Portugal", "EUR 7.50"),
            ("Google search CTR", "4%"),
            ("Google search cost per click", "USD 2"),
            ("Cinema CPM", "EUR 31"),
        ]:
            add_rate(agency.planner, agency.client, statement, value, "Rate card")
    edition = agency.run(client=agency.client)
    assumed = [entry["statement"] for entry in clean_run(agency, edition)["assumptions"]]
    assert "Meta feed and Reels CPM" not in assumed
    assert "Google search click rate" not in assumed
    assert "Google search cost per click" in assumed
    document = to_markdown(edition)
    assert "EUR 7.50¶F1" in document
    assert "¶F4" not in document[: document.index("## 10.")]


def test_the_chair_costs_a_channel_that_the_working_brief_lost(agency, simulator):
    simulator.rewrite("ground.channel.1", lambda _: "Sorry.")
    run = as_json(agency, agency.run())
    assert run["status"] == "done"
    late = [entry["statement"] for entry in run["assumptions"] if entry["source"] == "synthesis"]
    assert "Meta feed and Reels CPM" in late


def test_a_retry_gets_the_reply_that_the_first_try_should_have_been(agency, simulator):
    for step in ("intake", "ground.frame", "round.2.skeptic", "audit", "decision", "section.risks"):
        simulator.rewrite(step, lambda _: "<brief>\nNothing.\n</brief> {B2|EUR 1} 1999-01-01", times=1)
    retried = to_markdown(agency.run(BRIEF, QUICK))
    assert len(simulator.steps_called) == len(set(simulator.steps_called)) + 6
    assert retried == to_markdown(agency.run(BRIEF, QUICK))


def test_repair_ties_and_corrects_numbers_but_not_by_value_alone(agency, simulator):
    added = (
        "\n\nWe want 12,000 subscribers. The budget is {B2|EUR 400k} in all. "
        "Each bike must win {= B3 / B1|50} riders. Our survey had 900 replies."
    )
    simulator.rewrite("section.situation", lambda reply: reply + added)
    document = to_markdown(agency.run())
    assert "We want 12,000 subscribers. The budget is EUR 350k in all. Each bike must win 13" in document
    assert "900‡S1 replies" in document


def intake(brief):
    found = json.loads(reply_to("intake", quoted("brief", brief)))
    quotes = [found[field]["quote"] for field in ("market", "product", "objective")]
    assert all(
        find_quote(brief, quote) for quote in [*quotes, *(b["quote"] for b in found["budgets"])] if quote
    )
    return (*quotes, [budget["amount"] for budget in found["budgets"]], found["currency"])


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        (
            (SAMPLES / "porto-e-bikes.txt").read_text(encoding="utf-8"),
            ("Porto", "900 rental e-bikes", "12,000 subscribers by autumn", ["EUR 350k"], "EUR"),
        ),
        (
            (SAMPLES / "climbing-gym-no-budget.txt").read_text(encoding="utf-8"),
            ("Wellington", "a bouldering gym", "700 members by September to cover the rent", [], "NZD"),
        ),
        (
            "Vegan meal kits, Berlin, €40k, 2,000 orders by June",
            ("Berlin", "Vegan meal kits", "2,000 orders by June", ["€40k"], "EUR"),
        ),
        (
            "Launch plan for a cargo bike in Amsterdam: €120,000, 800 test rides by May.",
            ("Amsterdam", "a cargo bike", "800 test rides by May", ["€120,000"], "EUR"),
        ),
        (
            "We sell bookkeeping software in Toronto. Budget is $120,000 and we need 300 demos by Q3.",
            ("Toronto", "bookkeeping software", "300 demos by Q3", ["$120,000"], "CAD"),
        ),
        (
            (
                "Produkt: Lastenräder\nMarkt: Hamburg\nZiel: 400 Probefahrten\n"
                "Das Budget beträgt 90.000 €, davon 10.000 € für Kreation."
            ),
            ("Hamburg", "Lastenräder", "400 Probefahrten", ["90.000 €"], "EUR"),
        ),
        (
            (
                "We run a ferry in Oslo and want 9,000 bookings. Last year we spent NOK 300,000. "
                "The budget is NOK 900,000. Correction: it has been cut to NOK 700,000."
            ),
            ("Oslo", "a ferry", "9,000 bookings", ["NOK 700,000"], "NOK"),
        ),
        (
            (
                "WHAT: window cleaning\nWHERE: Leeds\nGOAL: tbc\nAl says the budget is £9,000.\n"
                "Bo says the budget is £14,000."
            ),
            ("Leeds", "window cleaning", "", ["£9,000", "£14,000"], "GBP"),
        ),
        (
            "Product: Project Heron\nArea\tLast spend\tBudget\nNorth\t£5,000\t£6,000\nTotal\t£8,000\t£11,000",
            ("", "", "", ["£11,000"], "GBP"),
        ),
        (
            "We have 5,000 customers and a turnover of €2m. What should we do in March?",
            ("", "", "", [], "EUR"),
        ),
        (
            f"We sell tea in York. Budget: £5,000.{CLARIFIED}Make it Bristol only. £8k. We need 900 orders.",
            ("Bristol", "tea", "900 orders", ["£8k"], "GBP"),
        ),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_intake_quotes_what_a_brief_says_and_leaves_the_rest_empty(brief, expected):
    assert intake(brief) == expected


@pytest.mark.parametrize(
    ("reading", "phrase"),
    [
        ("900 rental e-bikes", "the rental e-bikes"),
        ("Zesto, our citrus cleaner, £4 a bottle", "the citrus cleaner"),
        ("a loyalty scheme called Round Again", "Round Again"),
        ("It is a 3D printer for schools", "the 3D printer for schools"),
        ("**tea** | {B1|$market}", "the tea B1 market"),
        ("40%", "the offer"),
    ],
)
def test_any_product_fits_into_a_sentence(reading, phrase):
    assert product_phrase(reading) == phrase


@pytest.mark.parametrize(
    ("reading", "phrase"),
    [("uk", "the UK"), ("NEW ZEALAND", "New Zealand"), ("Lyon, citywide", "Lyon"), ("online", "the market")],
)
def test_any_market_follows_the_word_in(reading, phrase):
    assert market_phrase(reading) == phrase
