"""The assumptions of one reply. Where the agency has a fact for the same thing, that is used instead."""

import re
from decimal import Decimal

from debates.simulated.prompt import Shown
from debates.strategy.rates import Rates
from debates.strategy.simulated.case import Case, prose
from debates.strategy.simulated.channels import Channel, channels
from debates.verdict.simulated.estimates import tidy
from prose.numerals import numeral
from prose.units import COUNT, MULTIPLE, PERCENT, kind_of
from provenance.assumed import Assumed

HIGHEST_SHARE = Decimal(95)


class Assumptions:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.made: list[Assumed] = []

    def assume(self, name: str, value: Decimal, unit: str, fact: Shown | None = None) -> str:
        """Returns the id to use, which the script now knows by `name`."""
        script = self.case.script
        words = script.say_fields(prose("grounding")["assumptions"][name])
        alike = (f for f in self._facts(unit) if f.about.casefold() == words["statement"].casefold())
        if not (figure := fact or next(alike, None)):
            low, high = tidy(value / words["spread"]), tidy(value * words["spread"])
            if kind_of(unit) == COUNT:
                low, high = max(low.to_integral_value(), Decimal(1)), high.to_integral_value()
            high = min(high, HIGHEST_SHARE) if unit == PERCENT else high
            numbers = {"unit": unit, "value": value, "low": low, "high": high}
            self.made.append(Assumed.model_validate(words | numbers))
            figure = Shown(f"N{len(self.made)}", numeral(value, unit, "en"), value, unit)
            script.show(figure)
        script.call(name, figure)
        return figure.ref

    def rates(self, channel: Channel) -> Rates:
        grounding, money = prose("grounding"), self.case.record.currency
        unit_cost = grounding["unit_costs"][channel.buying]
        self.case.script.learn({"channel": channel.name, "unit_name": unit_cost["name"]})
        units = {
            "unit_cost": money,
            "impressions_per_booking": "impressions",
            "click_rate": PERCENT,
            "conversion": PERCENT,
            "universe": "people",
            "frequency": MULTIPLE,
            "minimum_spend": money,
        }
        ids = dict.fromkeys(units, "")
        for name, value in self.case.economics.rates(channel).items():
            known_as = (unit_cost if name == "unit_cost" else grounding["assumptions"][name])["known_as"]
            facts = (
                fact
                for fact in self._facts(units[name])
                if re.search(known_as, fact.about, re.IGNORECASE) and _is_about(channel, fact)
            )
            ids[name] = self.assume(name, value, units[name], next(facts, None))
        return Rates(buying=channel.buying, **ids)

    def _facts(self, unit: str) -> list[Shown]:
        """The newest first."""
        facts = reversed(self.case.record.listed("F"))
        usable = (fact for fact in facts if fact.value > 0 and (unit != PERCENT or fact.value <= 100))
        return [fact for fact in usable if fact.unit == kind_of(unit)]


def _is_about(channel: Channel, fact: Shown) -> bool:
    """And about no other: a rate for "Meta and TikTok" measures neither."""
    return [known for known in channels().values() if known.is_named_in(fact.about)] == [channel]
