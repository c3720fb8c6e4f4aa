import json
import math
import re
from fractions import Fraction

import pytest

from accounts.errors import Refused
from debates.strategy.rates import Rates
from exports.markdown import to_markdown
from exports.run_json import run_json


def on_referrals(reply):
    """A plan whose arithmetic is short enough for the test to redo: two lines that are paid per lead."""
    decision = json.loads(reply)
    words = {"basis": "A guess.", "if_wrong": "We miss.", "validate_by": "Ask.", "confidence": 40}
    decision["assumptions"] = [
        {"statement": "Cost per lead", "unit": "EUR", "value": 10, "low": 8, "high": 20, **words},
        {"statement": "Leads who subscribe", "unit": "%", "value": 45, "low": 40, "high": 50, **words},
        {
            "statement": "Minimum spend",
            "unit": "EUR",
            "value": 85_000,
            "low": 80_000,
            "high": 90_000,
            **words,
        },
    ]
    rates = dict.fromkeys(Rates.model_fields, "") | {
        "buying": "CPL",
        "unit_cost": "N1",
        "minimum_spend": "N3",
    }
    decision["lines"] = [
        decision["lines"][0] | {"channel": name, "share": share, "rates": rates, "kill_above": 15}
        for name, share in (("Referrals", 70), ("Employers", 30))
    ]
    for line in decision["lines"]:
        line["split_by_phase"] = [1] * len(decision["phases"])
    decision |= {
        "target": "B3",
        "funnel": ["N2"],
        "costs": [{"kind": "production", "percent_of_budget": 10, "fixed_amount": ""}],
        "kpis": [
            decision["kpis"][0] | {"target": "RESULTS"},
            decision["kpis"][0] | {"target": "COST_PER_RESULT"},
        ],
        "checks": [],
        "meets_target": True,
        "verdict": "Expect {RESULTS} subscribers, which is {= RESULTS / B1} a bike.",
    }
    return json.dumps(decision)


@pytest.fixture
def edition(agency, simulator):
    simulator.rewrite("decision", on_referrals)
    edition = agency.run()
    assert edition.run.status == "done", edition.run.error
    simulator.reset()
    return edition


def as_json(agency, edition):
    with agency.planner.tenant():
        return run_json(edition)


def expected(budget, cost_per_lead):
    media = budget - round(budget * Fraction(10, 100))
    leads = [math.floor(media * Fraction(share, 100) / cost_per_lead) for share in (70, 30)]
    return media, leads, sum(math.floor(each * Fraction(45, 100)) for each in leads)


def test_doubling_the_cost_per_lead_moves_leads_kpis_and_checks(agency, edition, simulator):
    before, after = as_json(agency, edition), as_json(agency, edition.what_if({"S1": 20}))

    for run, cost_per_lead in ((before, 10), (after, 20)):
        media, leads, results = expected(350_000, cost_per_lead)
        plan, verdict = run["result"]["media_plan"], run["result"]["verdict"]
        assert [line["leads"] for line in plan["channels"]] == leads
        assert [kpi["target"] for kpi in verdict["kpis"]] == [results, round(media / results, 2)]
        assert verdict["decision"].startswith(f"Expect {results:,}‡S1‡S2 subscribers")
    assert all(check["holds"] for check in before["checks"])
    assert [check["says"] for check in after["what_if"]["flipped"]] == [
        "Campaign target",
        "Referrals, cost per lead within its kill rule",
        "Employers, cost per lead within its kill rule",
    ]
    assert f"a shortfall of {12_000 - expected(350_000, 20)[2]:,}‡" in after["checks"][0]["finding"]
    assert simulator.steps_called == []
    assert as_json(agency, agency.edition(edition.run.id)) == before


def test_a_budget_cut_shows_the_line_that_falls_below_its_minimum(agency, edition):
    cut = edition.what_if({"budget": "EUR 280k"})
    plan = as_json(agency, cut)["result"]["media_plan"]
    assert (plan["budget"], plan["working_media"], plan["results"]) == (280_000, *expected(280_000, 10)[::2])
    top = to_markdown(cut).split("## ")[0]
    assert "budget is EUR 280,000= instead of EUR 350k" in top  # the brief does not state the new one
    assert "the prose was argued at the original values" in top
    assert re.search(r"No longer met: Campaign target; Employers, minimum spend\.", top)


def test_a_what_if_never_rewrites_what_the_client_said(agency, edition):
    document = to_markdown(edition.what_if({"budget": 280_000}))
    assert "“EUR 350k”" in document.partition("## Working brief")[2]


def test_the_register_is_ranked_by_how_far_each_entry_moves_the_objective(edition):
    table = to_markdown(edition).partition("### What to check first")[2].split("\n")
    first, second = [row for row in table if row.startswith("| ")][2:4]
    assert first.startswith("| Cost per lead | EUR 10‡S1 |")
    assert f"The plan misses its target above EUR {315_000 * 0.45 / 12_000:.2f}‡" in first
    assert "The plan misses its target below 38.1%‡" in second


def test_a_value_that_leaves_a_sum_with_no_result_shows_a_gap(agency, edition):
    run = as_json(agency, edition.what_if({"S1": 0}))
    assert run["result"]["media_plan"]["results"] is None
    assert run["checks"][0]["holds"] is False


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"A999": 1}, "no entry A999"),
        ({"C1": 1}, "no entry C1"),
        ({"S1": "cheap"}, "no value for S1"),
        ({"S1": "USD 19"}, "no value for S1"),
        ({"S1": "19%"}, "no value for S1"),
        ({"S1": float("nan")}, "no value for S1"),
        ({"S1": 1e300}, "no value for S1"),
        ({"S1": -1}, "cannot be negative"),
        ({"S2": 450}, "above 100%"),
        ({"budget": 1, "b2": 2}, "given twice"),
    ],
)
def test_a_bad_value_names_its_cause(edition, values, cause):
    with pytest.raises(Refused, match=cause):
        edition.what_if(values)


def test_break_even_is_worded_for_the_values_in_view(edition):
    document = to_markdown(edition.what_if({"budget": 1_000}))
    table = document.partition("### What to check first")[2].partition("###")[0]
    assert table.count("It cannot tip the plan on its own.") == 2
    assert "n/a" not in table + document.partition("### KPIs")[0]


def test_lines_that_share_a_name_keep_their_own_checks(agency, simulator):
    simulator.rewrite("decision", lambda reply: on_referrals(reply).replace("Employers", "Referrals"))
    flipped = agency.run().what_if({"S1": 20}).flipped()
    assert len(flipped) == 3


def test_a_replaced_entry_and_a_repeated_budget_move_their_twins(agency):
    edition = agency.run(options={}, settled={"budget": "EUR 350,000"})
    [(old, new)] = [(old, twins[0]) for old, twins in edition.document.twins.items() if old.startswith("A")]
    sheet = edition.what_if({old: 1, "budget": 10_000}).sheet
    assert (sheet.value(new), sheet.value("B2"), sheet.value("B4")) == (1, 10_000, 10_000)


def test_a_what_if_never_rewrites_what_a_seat_said(agency, simulator):
    simulator.rewrite("round.2.*", lambda reply: reply.replace("POSITION:", "POSITION: At {A1},"))
    edition = agency.run()
    changed = edition.what_if({ref: entry.high for ref, entry in edition.sheet.entries.items()})
    before, after = as_json(agency, edition), as_json(agency, changed)
    assert (after["turns"], after["flags"]) == (before["turns"], before["flags"])
    argued, moved = (
        to_markdown(e).partition("### Unresolved")[2].partition("### Next")[0] for e in (edition, changed)
    )
    assert re.search("[†§]", argued)
    assert moved == argued
