"""What the simulator makes of a council's prompt."""

import re
from pathlib import Path
from typing import Any

from debates.council.pitch import NEITHER, PROVEN, UNTRIED
from debates.simulated.naming import market_phrase, product_phrase
from debates.simulated.prompt import REFERENCE, Record, found
from debates.simulated.script import Script, read_toml
from debates.verdict.simulated.goals import goal_of

# Where each figure stands in a proposal's file.
FIGURES = {
    "spend": "^spend: ",
    "production": "production and fees ",
    "conversions": "expected conversions: ",
    "cpa": "; CPA ",
    "price": "^channel: .* at ",
    "ceiling": "ceiling of ",
}


def words(name: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(f"{name}.toml"))


class Case:
    def __init__(self, record: Record) -> None:
        self.record, self.goal = record, goal_of(record)
        self.files = {key: file for key in (PROVEN, UNTRIED) if (file := record.block(f"proposal_{key}"))}

    def script(self, proposal: str = "") -> Script:
        """With that proposal's name and figures, if the prompt shows it."""
        record, file = self.record, self.files.get(proposal, "")
        script = Script(record.currency, record.figures.values())
        script.learn(
            {
                "product": product_phrase(record.settled.get("product", "")),
                "market": market_phrase(record.settled.get("market", "")),
                "results": self.goal.results or "customers",
                "name": found(r"^name: (.*)", file),
            }
        )
        script.call("budget", record.budget)
        script.call("target", self.goal.count)
        for name, before in FIGURES.items():
            script.call(name, found(before + REFERENCE, file))
        return script

    def delivers(self, proposal: str) -> bool:
        return not re.search(r"NOT MET: .*(?:learning phase|win auctions)", self.files[proposal])

    def favourite(self) -> str:
        """The first proposal that can be delivered, and that the gate has not barred."""
        barred = re.compile(r"^Gate: (?:VETO|NO ANSWER)", re.MULTILINE)
        return next(
            (k for k, file in self.files.items() if self.delivers(k) and not barred.search(file)), NEITHER
        )
