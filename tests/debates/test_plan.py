"""The media plan's arithmetic, against sums that the test does for itself."""

import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from debates.strategy.decision import Decision
from debates.strategy.plan import make_plan
from debates.verdict.shares import exact_shares
from prose.scanner import scan
from prose.segments import Cite
from provenance.figures import Origin
from provenance.register import Register
from provenance.scribe import Scribe
from provenance.sensitivity import rank
from runs.replies import Unreadable
from tests.provenance.registers import assumed, voice

ENTRIES = [
    assumed("CPM", "EUR", 7.5, 5, 12),  # A1
    assumed("Click rate", "%", 0.8, 0.5, 1),  # A2
    assumed("Conversion", "%", 2.5, 1, 4),  # A3
    assumed("Universe", "people", 900_000, 800_000, 1_000_000),  # A4
    assumed("Frequency", "x", 8, 6, 10),  # A5
    assumed("Close rate", "%", 50, 40, 60),  # A6
    assumed("Poster fee", "EUR", 7_000, 6_000, 8_000),  # A7
    assumed("Poster impressions", "impressions", 1_000_000, 800_000, 1_200_000),  # A8
    assumed("Cost per lead", "EUR", 14, 10, 20),  # A9
    assumed("Cost per click", "USD", 1, 1, 2),  # A10
]
NONE = dict.fromkeys(
    ["impressions_per_booking", "click_rate", "conversion", "universe", "frequency", "minimum_spend"], ""
)
FUNNEL = {"click_rate": "A2", "conversion": "A3", "universe": "A4", "frequency": "A5"}
CPM = NONE | FUNNEL | {"buying": "CPM", "unit_cost": "A1"}
FLAT = NONE | FUNNEL | {"buying": "flat", "unit_cost": "A7", "impressions_per_booking": "A8"}
CPL = NONE | {"buying": "CPL", "unit_cost": "A9"}


def plan_for(lines, budget="150,000", costs=(), phases=1):
    """B1 is the budget, B2 a target of 5,000 and B3 a fixed EUR 30."""
    brief = f"EUR {budget} for 5,000 sales, with EUR 30 set aside."
    register = Register("en", "EUR")
    register.state(brief, scan(brief), {})
    Scribe(register, voice(Origin.GROUNDED)).assume(ENTRIES)
    words = dict.fromkeys(["channel", "placement", "role", "audience", "terms", "then_move_to"], "Words")
    decision = Decision[str](
        **dict.fromkeys(["proposition", "title", "verdict"], "Words"),
        **{key: [{"name": "A", "gist": "B"}] for key in ("segments", "territories")},
        **{key: [] for key in ("in_force", "assumptions", "checks", "dissent")},
        **{key: ["Words"] for key in ("not_buying", "refusals")},
        kpis=[
            {"name": "A", "direction": "at least", "target": "B2", "by": "2027-05-01", "measured_with": "B"}
        ],
        meets_target=True,
        confidence=50,
        target="B2",
        funnel=["A6"],
        universe="A4",
        costs=[{"kind": "fees", "percent_of_budget": p, "fixed_amount": fixed} for p, fixed in costs],
        phases=[{"name": "A", "starts": "2027-03-01", "ends": "2027-04-01", "aim": "B"}] * phases,
        lines=[
            words
            | {
                "share": share,
                "split_by_phase": split,
                "rates": rates,
                "kill_above": 55,
                "kill_on": "2027-03-14",
            }
            for share, split, rates in lines
        ],
    )
    return make_plan(decision, Cite(figure="B1"), Scribe(register, voice()), {}), register


def values(sheet, *cites):
    return [sheet.value(cite.figure) for cite in cites]


def test_the_worked_example_of_the_trade():
    plan, sheet = plan_for([(20, [100], CPM), (20, [100], FLAT), (60, [100], CPL)])
    social, posters, referrals = (line.forecast for line in plan.lines)
    assert values(sheet, plan.lines[0].amount, social.impressions, social.reach) == [
        30_000,
        4_000_000,
        500_000,
    ]
    assert values(sheet, social.frequency, social.leads, social.cost_per_lead) == [8, 800, Decimal("37.5")]
    assert values(sheet, posters.bookings, posters.unspent, posters.leads) == [4, 2_000, 800]
    assert values(sheet, referrals.leads, referrals.results) == [6_428, 3_214]
    assert values(sheet, plan.results, plan.gap, *plan.reach) == [4_014, 986, 500_000, 900_000]
    assert values(sheet, plan.cost_per_result) == [Decimal(150_000) / 4_014]  # not an average of the lines'


def test_reach_never_passes_its_universe():
    plan, sheet = plan_for([(100, [100], CPM)])
    forecast = plan.lines[0].forecast
    assert values(sheet, forecast.impressions, forecast.reach) == [20_000_000, 900_000]
    assert sheet.marked(forecast.frequency.figure).startswith("22.2x")
    assert values(sheet, forecast.most_it_can_absorb) == [900_000 * 10 * Decimal("7.5") / 1000]


def test_a_line_too_small_for_one_booking_has_no_cost_per_lead():
    plan, sheet = plan_for([(1, [100], FLAT), (99, [100], CPL)])
    assert sheet.figures[plan.lines[0].forecast.cost_per_lead.figure].text == "n/a"


def test_break_even_is_where_the_plan_just_meets_its_target():
    plan, sheet = plan_for([(100, [100], CPL)])
    ranked = rank(sheet, plan.results, plan.funnel.target)
    assert [(swing.entry, swing.more_is_better) for swing in ranked] == [("A9", False), ("A6", True)]
    assert values(sheet, ranked[0].at_low, ranked[0].at_high) == [7_500, 3_750]
    assert [sheet.figures[swing.break_even.figure].text for swing in ranked] == ["EUR 15", "46.7%"]
    doubled = sheet.with_values({"B1": Decimal(300_000)})
    assert doubled.figures[ranked[0].break_even.figure].text == "EUR 30"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"lines": [(100, [100], CPL | {"unit_cost": "A10"})]}, "unit is EUR, but A10 is USD 1"),
        ({"lines": [(100, [100], CPL | {"unit_cost": "A99"})]}, "must be the id of a figure that exists"),
        ({"lines": [(100, [100], CPL | {"unit_cost": "14"})]}, "must be the id of a figure that exists"),
        (
            {"lines": [(100, [100], CPL | {"unit_cost": "A9 * 0.5"})]},
            "must be the id of a figure that exists",
        ),
        ({"lines": [(100, [100], CPM | {"conversion": ""})]}, "needs the id of its conversion"),
        ({"lines": [(100, [100], CPM | {"conversion": "A4"})]}, "unit is %"),
        ({"lines": [(100, [50, 50], CPL)]}, "needs 1 shares"),
        ({"lines": [(100, [100, 0], CPL)], "phases": 2}, "no line spends in"),
        ({"lines": [(100, [100], CPL)], "costs": [(100, "")]}, "leave nothing"),
    ],
)
def test_a_plan_that_cannot_be_costed_says_why(arguments, cause):
    with pytest.raises(Unreadable, match=cause):
        plan_for(**arguments)


weights = st.decimals(Decimal("0.5"), 90, places=1)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(weights, min_size=1, max_size=8))
def test_shares_total_exactly_100_and_stay_in_proportion(given_shares):
    shares = exact_shares(given_shares)
    assert sum(shares) == 100
    for share, weight in zip(shares, given_shares, strict=True):
        assert abs(share - weight * 100 / sum(given_shares)) < Decimal("0.1")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    budget=st.decimals(1_000, 10**10, places=2),
    cut=st.decimals(1_000, 10**7, places=0),
    lines=st.lists(
        st.tuples(weights, st.lists(weights, min_size=3, max_size=3), st.just(CPL)), min_size=1, max_size=8
    ),
    costs=st.lists(st.sampled_from([(12.5, ""), (3, ""), (0, "B3")]), max_size=3),
)
def test_everything_sums_to_the_last_unit_in_a_what_if_too(budget, cut, lines, costs):
    plan, original = plan_for(lines, f"{budget:,}", costs, phases=3)
    for sheet, whole in ((original, budget), (original.with_values({"B1": cut}), cut)):
        [media] = values(sheet, plan.working_media.amount)
        assert media + sum(values(sheet, *(cost.amount for _, cost in plan.costs))) == whole
        for parts in (plan.lines, plan.phases):
            assert sum(sheet.printed_value(part.share.figure) for part in parts) == 100
            assert sum(values(sheet, *(part.amount for part in parts))) == media
        assert sum(sheet.printed_value(part.amount.figure) for part in plan.lines) == media
        for line in plan.lines:
            amount, share, leads = values(sheet, line.amount, line.share, line.forecast.leads)
            assert sum(values(sheet, *filter(None, line.by_phase))) == amount
            assert abs(amount - media * share / 100) <= len(lines)
            assert leads == math.floor(Fraction(amount) / 14)
