"""What the scanner returns."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Kind = Literal["money", "percent", "multiple", "count"]


@dataclass(frozen=True)
class Quantity:
    """A figure as it was written, with its currency, scale and sign but no hedge or noun."""

    start: int
    end: int
    text: str
    value: Decimal  # a share is in percent: half is 50, one in five is 20
    high: Decimal | None  # the top of a range
    kind: Kind
    currencies: tuple[str, ...]  # the ISO codes that the sign or word may mean, likeliest first
    step: Decimal  # the worth of the last written digit: 1000 for "350k"
