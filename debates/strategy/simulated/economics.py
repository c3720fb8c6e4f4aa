"""Rates that suit a brief's currency, budget and target.

A model would know that a flat costs more to sell than a sandwich. The simulator infers it from what the
client is ready to pay for a result, and bends its usual rates that way as far as stays believable.
"""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from debates.strategy.simulated.channels import Channel
from debates.verdict.simulated.estimates import tidy

COSTS = {"production": 10, "fees": 6, "reserve": 3}  # percent of the budget
MEDIA_SHARE = Decimal(100 - sum(COSTS.values())) / 100
BUDGETS_FOR_ANOTHER_LINE = (4_000, 30_000, 120_000)  # at a price level of one; any budget gets two lines
FEWEST_RESULTS_A_LINE = 8  # with fewer, rounding down swallows the line
FEWEST_BOOKINGS = 6
FUNNEL_RANGE = Decimal(3), Decimal(55)
# As multiples of a lead's cost at the list rates. Past these, the plan misses or overshoots its target.
CHEAPEST_LEAD, CHEAPEST_LIGHT_LEAD, DEAREST_LEAD = Decimal("0.45"), Decimal("0.09"), Decimal(30)
PEOPLE_AT_LIST_RATES = 3  # for each unit of budget: about one exposure a week in the feed
PEOPLE_PER_RESULT = 25  # at the least, or the target would be most of the market


def _power(base: Decimal, exponent: str) -> Decimal:
    return base ** Decimal(exponent)


@dataclass(frozen=True)
class Economics:
    budget: Decimal
    level: Decimal
    candidates: list[Channel]  # in the order that a growing budget adds them
    usual_funnel: Decimal
    usual_dearness: Decimal
    people_per_unit: Decimal
    stated_target: Decimal | None
    is_light: bool  # a result asks as little of someone as an install or a visit
    luck: Decimal  # the results to aim for, as a multiple of the target

    @cached_property
    def lines(self) -> list[Channel]:
        count = 2 + sum(self.budget / self.level >= step for step in BUDGETS_FOR_ANOTHER_LINE)
        if self.stated_target:
            count = min(count, max(2, int(self.stated_target / FEWEST_RESULTS_A_LINE)))
        return self.candidates[:count]

    def share(self, channel: Channel) -> Decimal:
        """Of working media, as a fraction. One that is not bought is costed as the smallest line."""
        weights = [line.weight for line in self.lines]
        return Decimal(channel.weight if channel in self.lines else min(weights)) / sum(weights)

    @cached_property
    def usual_results(self) -> Decimal:
        return self._leads_at_list_rates / self.usual_dearness * self.usual_funnel / 100

    @cached_property
    def target(self) -> Decimal:
        return self.stated_target or max(Decimal(1), tidy(self.usual_results / self.luck).to_integral_value())

    @cached_property
    def funnel(self) -> Decimal:
        # A dear result is dear partly because leads are, and partly because fewer of them convert.
        rate = self.usual_funnel * _power(self.target * self.luck / self.usual_results, "0.45")
        return min(max(rate, FUNNEL_RANGE[0]), FUNNEL_RANGE[1]).to_integral_value()

    @cached_property
    def market_size(self) -> Decimal:
        # Cheap media means a wide audience, whatever is being sold.
        people = max(self.people_per_unit, PEOPLE_AT_LIST_RATES / self._dearer_media)
        by_budget = self.budget / self.level * people
        return tidy(max(by_budget, min(self.target * PEOPLE_PER_RESULT, by_budget * 3), Decimal(5_000)))

    def rates(self, channel: Channel) -> dict[str, Decimal]:
        """Those that apply to it, by their names in `Rates`."""
        spend = self.budget * MEDIA_SHARE * self.share(channel)
        minimum = {"minimum_spend": tidy(min(channel.minimum_spend * self.level, spend / 2))}
        if channel.buying == "CPL":
            return {"unit_cost": tidy(channel.unit_cost * self.level * self._dearness), **minimum}
        dearer = self._dearer_media
        fewer_clicks = Decimal(1) if channel.buying == "CPC" else _power(self._dearness, "0.25")
        rates = {"unit_cost": channel.unit_cost * self.level * dearer}
        impressions = spend / rates["unit_cost"] * channel.impressions_per_unit
        if channel.buying == "FLAT":
            smaller = min(Decimal(1), spend / FEWEST_BOOKINGS / rates["unit_cost"])
            rates["unit_cost"] *= smaller
            rates["impressions_per_booking"] = channel.impressions_per_booking * smaller
        universe = self.market_size * channel.covers
        rates |= {
            "click_rate": channel.click_rate / fewer_clicks,
            "conversion": channel.conversion * dearer * fewer_clicks / self._dearness,
            "universe": universe,
            "frequency": max(
                channel.frequency, (impressions / universe * Decimal("1.25")).to_integral_value()
            ),
        }
        return {name: tidy(rate) for name, rate in rates.items()} | minimum

    @cached_property
    def _leads_at_list_rates(self) -> Decimal:
        media = self.budget * MEDIA_SHARE / self.level
        return sum((media * self.share(line) / line.cost_per_lead for line in self.lines), Decimal(0))

    @property
    def _dearer_media(self) -> Decimal:
        """The rest of what makes a lead dear is a weaker response."""
        return _power(self._dearness, "0.4")

    @cached_property
    def _dearness(self) -> Decimal:
        """What a lead costs here, as a multiple of its cost at the list rates."""
        wanted = self._leads_at_list_rates * self.funnel / 100 / (self.target * self.luck)
        cheapest = CHEAPEST_LIGHT_LEAD if self.is_light else CHEAPEST_LEAD
        return min(max(wanted, _power(self.usual_dearness, "0.6") * cheapest), DEAREST_LEAD)
