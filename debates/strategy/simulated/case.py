"""A brief as the simulator costs it for a strategy."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from debates.simulated.prompt import REFERENCE, Record, found
from debates.simulated.script import read_toml
from debates.strategy.simulated.channels import Channel, channel_named, channels
from debates.strategy.simulated.economics import Economics
from debates.verdict.simulated.case import MarketingCase
from debates.verdict.simulated.estimates import price_level

HERE = Path(__file__).parent
# The Media Planner's dearer price then takes about 5% off, so that a third of plans fall short.
LUCK = ("1.13", "0.97", "1.17", "1.21", "1.01", "1.15")
LIGHT_RESULTS = re.compile("installs|downloads|visit|users|sign-?ups|sales|tickets|readers|listeners|players")
CHANNEL_RATES = re.compile(r"^Channel: (.*)\n(?:- .*\n)*Rates: (.*)$", re.MULTILINE)
RATE_NAMES = {
    "unit_cost": "cost",
    "click_rate": "clicks",
    "conversion": "conversion",
    "universe": "universe",
    "frequency": "frequency",
    "minimum_spend": "minimum",
}


def prose(name: str) -> dict[str, Any]:
    return read_toml(HERE / f"{name}.toml")


class Case(MarketingCase):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        kind, budget = self.kind, record.budget.value
        count, already = self.goal.count, self.goal.already
        self.economics = Economics(
            budget=budget,
            level=price_level(record.currency, budget),
            candidates=[channels()[key] for key in kind["channels"]],
            usual_funnel=Decimal(kind["funnel"]),
            usual_dearness=Decimal(kind["dearness"]),
            people_per_unit=Decimal(kind["people_per_unit"]),
            stated_target=count.value - (already.value if already else 0) if count else None,
            is_light=bool(LIGHT_RESULTS.search(self.goal.results)),
            luck=Decimal(self.pick("luck", LUCK)),
        )
        self._learn_phrases()
        self._name_figures()

    @property
    def spare(self) -> Channel:
        """Costed and then left out: one that the brief mentions, if the plan has no room for it."""
        others = (c for c in channels().values() if c not in self.economics.lines and c.job != "feed")
        return next((c for c in others if c.is_named_in(self.record.brief)), channels()["video"])

    def costed(self, channel: Channel) -> dict[str, str]:
        """The working brief's rates for it: ids by field, and how it is bought."""
        return dict(re.findall(r"(\w+)=(\w+)", self._listed(channel)[1]))

    def costed_as(self, channel: Channel) -> str:
        """Its name in the working brief, if it has rates there."""
        return self._listed(channel)[0]

    def _listed(self, channel: Channel) -> tuple[str, str]:
        listed = CHANNEL_RATES.findall(self.record.block("working_brief"))
        return next(((name, ids) for name, ids in listed if channel_named(name) == channel), ("", ""))

    def _learn_phrases(self) -> None:
        script, lines = self.script, self.economics.lines
        mix = f"{', '.join(line.name for line in lines[:-1])} and {lines[-1].name}"
        script.learn(prose("phrases") | {"spare": self.spare.name, "mix": mix})
        script.learn({line.job: line.name for line in lines})

    def _name_figures(self) -> None:
        script, record = self.script, self.record
        frame = record.block("working_brief") or record.block("frame")
        script.call("goal", self.goal.money)
        for name, assumption in prose("grounding")["assumptions"].items():
            script.call(name, record.described_as(script.say(assumption["statement"])))
        script.call("target", found(rf"^Target: {REFERENCE}", frame))
        script.call("funnel", found(r"^Funnel[^:\n]*: ([A-Z]\d+)", frame))
        for line in self.economics.lines:
            for field, name in RATE_NAMES.items():
                script.call(f"{line.job}_{name}", self.costed(line).get(field))
