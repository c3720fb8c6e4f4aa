"""The channels that the simulator knows how to cost."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from debates.simulated.script import read_toml
from debates.strategy.rates import Buying

ZERO = Decimal(0)


class Channel(BaseModel):
    name: str
    job: str  # what the prose calls it, whichever channel does that job
    known_as: str
    buying: Buying
    unit_cost: Decimal
    impressions_per_booking: Decimal = ZERO
    click_rate: Decimal = ZERO
    conversion: Decimal = ZERO
    covers: Decimal = ZERO
    frequency: Decimal = ZERO
    minimum_spend: Decimal
    points: list[str]
    # The rest is for a channel that may be bought.
    weight: int = 0
    split_by_phase: list[Decimal] = []
    placement: str = ""
    role: str = ""
    audience: str = ""
    terms: str = ""

    def is_named_in(self, text: str) -> bool:
        return bool(re.search(self.known_as, text, re.IGNORECASE))

    @property
    def impressions_per_unit(self) -> Decimal:
        """For each thousand, click or booking that is paid for."""
        if self.buying == "CPC":
            return 100 / self.click_rate
        return Decimal(1000) if self.buying == "CPM" else self.impressions_per_booking

    @property
    def cost_per_lead(self) -> Decimal:
        if self.buying == "CPL":
            return self.unit_cost
        return self.unit_cost / (self.impressions_per_unit * self.click_rate / 100 * self.conversion / 100)


@cache
def channels() -> dict[str, Channel]:
    tables = read_toml(Path(__file__).with_name("channels.toml"))
    return {key: Channel.model_validate(table) for key, table in tables.items()}


def channel_named(name: str) -> Channel:
    """One that it does not know is costed like a social feed."""
    known = (channel for channel in channels().values() if channel.is_named_in(name))
    return next(known, channels()["social"])
