"""What the simulator asks of whoever supplies its replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Question:
    step: str  # as the client named it ("strategy/round.2.skeptic"), or ""
    prompt: str  # every text block, system first, joined by blank lines
    model: str
    schema: dict[str, Any] | None = None  # in the vendor's dialect, as it arrived


Answer = Callable[[Question], str | None]  # None leaves it to the simulator's generic reply
