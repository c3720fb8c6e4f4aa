"""What the simulator makes of a brief. Each step works it out afresh from its own prompt, so all agree."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from debates.seats import SEATS
from debates.simulated.naming import market_phrase, product_phrase
from debates.simulated.prompt import REFERENCE, Record, found
from debates.simulated.script import Script, read_toml
from debates.strategy.simulated.channels import Channel, channel_named, channels
from debates.strategy.simulated.economics import Economics, price_level
from debates.strategy.simulated.goals import goal_of

T = TypeVar("T")

HERE = Path(__file__).parent
KINDS = ("giving", "business", "considered", "everyday")  # the first that fits; the last fits all
# The Media Planner's dearer price then takes about 5% off, so that a third of plans fall short.
LUCK = ("1.13", "0.97", "1.17", "1.21", "1.01", "1.15")
LIGHT_RESULTS = re.compile("installs|downloads|visit|users|sign-?ups|sales|tickets|readers|listeners|players")
LONGEST_PLACE_IN_A_TITLE = 3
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


class Case:
    def __init__(self, record: Record) -> None:
        self.record, self.goal = record, goal_of(record)
        kind, budget = self._kind(), record.budget.value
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
        self.script = Script(record.currency, record.figures.values())
        self._learn_phrases(kind["phrases"])
        self._name_figures()

    def pick(self, what: str, choices: Sequence[T]) -> T:
        return choices[crc32(f"{what} {self.record.brief}".encode()) % len(choices)]

    @property
    def spare(self) -> Channel:
        """Costed and then left out: one that the brief mentions, if the plan has no room for it."""
        others = (c for c in channels().values() if c not in self.economics.lines and c.job != "feed")
        return next((c for c in others if c.is_named_in(self.record.brief)), channels()["video"])

    def costed(self, channel: Channel) -> dict[str, str]:
        """The working brief's rates for it: ids by field, and how it is bought."""
        listed = CHANNEL_RATES.findall(self.record.block("working_brief"))
        ids = next((ids for name, ids in listed if channel_named(name) == channel), "")
        return dict(re.findall(r"(\w+)=(\w+)", ids))

    def _kind(self) -> dict[str, Any]:
        about = " ".join(self.record.settled.get(point, "") for point in ("product", "objective", "audience"))
        kinds = (prose(f"kinds/{name}") for name in KINDS)
        return next(kind for kind in kinds if re.search(kind["known_by"].replace("\n", ""), about.lower()))

    def _learn_phrases(self, of_kind: dict[str, Any]) -> None:
        script, settled, lines = self.script, self.record.settled, self.economics.lines
        market = market_phrase(settled.get("market", ""))
        results = self.goal.results or of_kind["results"]
        is_a_lead = re.search(
            r"sign-?ups|leads|quiries|demos|trials|registrations|downloads|installs", results
        )
        script.learn(prose("phrases") | of_kind)
        script.learn({line.job: line.name for line in lines})
        script.learn({seat: SEATS[seat] for seat in self.record.heard()})
        script.learn(
            {
                "product": product_phrase(settled.get("product", "")),
                "market": market,
                "place": market if len(market.split()) <= LONGEST_PLACE_IN_A_TITLE else "the market",
                "results": results,
                "leads": "first responses" if is_a_lead else of_kind["leads"],
                "spare": self.spare.name,
                "mix": f"{', '.join(line.name for line in lines[:-1])} and {lines[-1].name}",
            }
        )

    def _name_figures(self) -> None:
        script, record = self.script, self.record
        frame = record.block("working_brief") or record.block("frame")
        script.call("budget", record.budget)
        script.call("goal", self.goal.money)
        for name, assumption in prose("grounding")["assumptions"].items():
            script.call(name, record.described_as(script.say(assumption["statement"])))
        script.call("target", found(rf"^Target: {REFERENCE}", frame))
        script.call("funnel", found(r"^Funnel[^:\n]*: ([A-Z]\d+)", frame))
        for line in self.economics.lines:
            for field, name in RATE_NAMES.items():
                script.call(f"{line.job}_{name}", self.costed(line).get(field))
