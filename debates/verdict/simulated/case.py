"""What the simulator makes of a brief. Each step works it out afresh from its own prompt, so all agree."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from debates.seats import SEATS
from debates.simulated.naming import market_phrase, product_phrase
from debates.simulated.prompt import Record
from debates.simulated.script import Script, read_toml
from debates.verdict.simulated.goals import goal_of

T = TypeVar("T")

KINDS = ("giving", "business", "considered", "everyday")  # the first that fits; the last fits all
LONGEST_PLACE_IN_A_TITLE = 3
LIKE_A_LEAD = re.compile("sign-?ups|leads|quiries|demos|trials|registrations|downloads|installs")


class MarketingCase:
    def __init__(self, record: Record) -> None:
        self.record, self.goal = record, goal_of(record)
        self.kind = self._kind()
        self.script = Script(record.currency, record.figures.values())
        settled, of_kind = record.settled, self.kind["phrases"]
        market = market_phrase(settled.get("market", ""))
        results = self.goal.results or of_kind["results"]
        self.script.learn(of_kind)
        self.script.learn({seat: SEATS[seat] for seat in record.heard()})
        self.script.learn(
            {
                "product": product_phrase(settled.get("product", "")),
                "market": market,
                "place": market if len(market.split()) <= LONGEST_PLACE_IN_A_TITLE else "the market",
                "results": results,
                "leads": "first responses" if LIKE_A_LEAD.search(results) else of_kind["leads"],
            }
        )
        self.script.call("budget", record.budget if "budget" in settled else None)

    def pick(self, what: str, choices: Sequence[T]) -> T:
        return choices[crc32(f"{what} {self.record.brief}".encode()) % len(choices)]

    def _kind(self) -> dict[str, Any]:
        about = " ".join(self.record.settled.get(point, "") for point in ("product", "objective", "audience"))
        kinds = (read_toml(Path(__file__).parent / "kinds" / f"{name}.toml") for name in KINDS)
        return next(kind for kind in kinds if re.search(kind["known_by"].replace("\n", ""), about.lower()))
