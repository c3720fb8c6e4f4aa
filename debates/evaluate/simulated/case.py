"""A campaign as the simulator reads it, and where it would move the money."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from babel.lists import format_list

from debates.evaluate.simulated.reading import Found, channels_in, conversion_in
from debates.simulated.prompt import Record, found
from debates.simulated.script import read_toml
from debates.verdict.simulated.case import MarketingCase
from debates.verdict.simulated.estimates import price_level, tidy
from prose.scanner import scan

USUAL_LEAD = 9  # its cost at a price level of one
LUCK = ("0.88", "1.08", "0.82", "0.93")  # on the lead's cost that would just reach the target
SLOGAN = r'(?i)\b(?:campaign|line|slogan)\b[^."“]{0,30}["“]([^"”]+)["”]'
QUOTABLE = re.compile(r"(?:[\w'’,-]+ ){1,9}[\w'’-]+")  # plain words, and too few to have been cut short
ALWAYS_TRIED = ("search", "referrals")


def prose(name: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(f"{name}.toml"))


@dataclass(frozen=True)
class Channel:
    name: str
    now: Found | None  # None for one that the simulator adds
    cost: Decimal


class Case(MarketingCase):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        known, script = prose("decision")["channels"], self.script
        named = channels_in(record, {key: channel["known_as"] for key, channel in known.items()})
        self.conversion = conversion_in(record)
        self.rate = self.conversion.value if self.conversion else Decimal(self.kind["funnel"])
        added = [key for key in ALWAYS_TRIED if key not in named][: 1 if len(named) > 1 else None]
        costs = {key: f.spend.value / f.leads.value for key, f in named.items() if f.spend and f.leads}
        usual = sum(costs.values(), Decimal(0)) / len(costs) if costs else self._usual_cost()
        self.channels = [
            Channel(
                known[key]["name"], named.get(key), costs.get(key) or tidy(usual * known[key]["dearness"])
            )
            for key in (*named, *added)
        ]
        running = sorted((c for c in self.channels if c.now), key=lambda channel: channel.cost)
        ends = {"best": running[0], "worst": running[-1]} if len(running) > 1 else {}
        for name, channel in ends.items():
            script.learn({name: channel.name})
            for field, figure in vars(channel.now).items():
                script.call(f"{name}_{field}", figure)
        script.learn({"added": known[added[0]]["name"]} if added else {})
        script.learn({"running": format_list([c.name for c in running], locale="en_GB")} if running else {})
        told = {"slogan": found(SLOGAN, record.brief), "aimed_at": record.settled.get("audience", "")}
        script.learn(
            {name: words for name, words in told.items() if QUOTABLE.fullmatch(words) and not scan(words)}
        )
        script.call("target", None if self.goal.already else self.goal.count)
        script.call("rate_now", self.conversion)

    def _usual_cost(self) -> Decimal:
        budget, count, already = self.record.budget.value, self.goal.count, self.goal.already
        if not count:
            return USUAL_LEAD * Decimal(self.kind["dearness"]) * price_level(self.record.currency, budget)
        needed = count.value - (already.value if already else 0)
        return budget * self.rate / 100 / needed * Decimal(self.pick("luck", LUCK))
