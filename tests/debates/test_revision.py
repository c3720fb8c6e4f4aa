"""An evaluation's arithmetic, on decisions that the tests write."""

from decimal import Decimal

import pytest

from debates.evaluate.decision import Decision
from debates.evaluate.present import present_campaign
from debates.evaluate.revision import revise
from prose.scanner import scan
from prose.segments import Cite
from provenance.figures import Origin
from provenance.register import Register
from provenance.scribe import Scribe
from tests.provenance.registers import voice

SPENDS = "Search took GBP 10,000 for 5,000 orders, and radio GBP 20,000 for 2,000 orders."  # B3 to B6
SHARES = "Search has 70% at GBP 2 an order, and radio 30% at GBP 10 an order."
BY_SPEND = [{"spend_now": "B3", "cost_per_lead": "B3 / B4"}, {"spend_now": "B5", "cost_per_lead": "B5 / B6"}]
BY_SHARE = [{"share_now": "B3", "cost_per_lead": "B4"}, {"share_now": "B5", "cost_per_lead": "B6"}]
LINE = {"channel": "A channel", "running": True, "spend_now": "", "share_now": "", "change": ""}


class Costed:
    def __init__(self, campaign, lines, shares=(50, 50), target="8,000"):
        brief = f"We have GBP 30,000 and want {target} orders. {campaign}"
        self.register = Register("en", "GBP")
        self.register.state(brief, scan(brief), {})
        decision = Decision[str].model_validate(
            dict.fromkeys(("positioning", "audience", "funnel", "leads", "title", "verdict"), "Words")
            | {key: [] for key in ("in_force", "assumptions", "stages", "dissent")}
            | {
                "lines": [LINE | line | {"share": share} for line, share in zip(lines, shares, strict=True)],
                "kpis": [
                    {
                        "name": "",
                        "direction": "at least",
                        "target": "",
                        "by": "2030-01-01",
                        "measured_with": "",
                    }
                ],
                "target": "B2",
                "meets_target": True,
                "confidence": 50,
            }
        )
        scribe = Scribe(self.register, voice(Origin.SYNTHESIS))
        self.present = present_campaign(decision, scribe)
        self.revision = revise(decision, self.present, Cite(figure="B1"), scribe)

    def value(self, cite, **changes):
        sheet = self.register.with_values({ref: Decimal(value) for ref, value in changes.items()})
        return cite and sheet.value(cite.figure)

    @property
    def shares_now(self):
        return [self.value(now.share) for now in self.present.lines]


def test_the_same_money_unchanged_brings_what_the_brief_says_it_brought():
    costed = Costed(SPENDS, BY_SPEND)
    assert costed.shares_now == [Decimal("33.3"), Decimal("66.7")]
    assert costed.value(costed.revision.unchanged[-1]) == 7_000


def test_a_what_if_on_one_of_todays_shares_spends_no_more_than_the_budget():
    costed = Costed(SHARES, BY_SHARE)
    assert costed.shares_now == [70, 30]
    assert costed.value(costed.revision.unchanged[-1]) == 21_000 / 2 + 9_000 / 10
    assert costed.value(costed.revision.unchanged[-1], B3=90) == 22_500 / 2 + 7_500 / 10


def test_stated_shares_that_are_more_than_the_whole_are_struck_out():
    costed = Costed(SHARES, [BY_SHARE[0], BY_SHARE[0]])
    assert (costed.shares_now, costed.revision.unchanged) == ([None, None], None)
    assert "share_now figures total 140%" in costed.present.struck_out[0]


def test_the_forecast_does_not_rest_on_a_channel_that_is_cut():
    costed = Costed(SPENDS, BY_SPEND, shares=(100, 0))
    assert costed.value(costed.revision.outcome.results, B6=0) == 15_000


@pytest.mark.parametrize(("target", "gap"), [("8,500 to 12,000", 500), ("9,500 to 12,000", 500)])
def test_a_target_that_is_a_range_is_met_and_missed_at_its_low_end(target, gap):
    costed = Costed(SPENDS, BY_SPEND, target=target)
    assert (costed.value(costed.revision.outcome.results), costed.value(costed.revision.gap)) == (9_000, gap)


def test_the_most_lines_that_a_chair_may_give_can_be_costed():
    costed = Costed(SPENDS, BY_SPEND * 6, shares=[10, 10, *[8] * 10])
    assert costed.value(costed.revision.unchanged[-1]) == pytest.approx(7_000, abs=12)
