"""Timing one thing that an Obelus does."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import httpx2

from benchmarks.running import Obelus

PAGE_GOAL_SECONDS = 0.1
COMMAND_GOAL_SECONDS = 1.0


@dataclass(frozen=True)
class Timing:
    seconds: list[float]
    processor: float  # the mean, which other work on the machine disturbs far less than it does the clock

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def high(self) -> float:
        """What 95% are within."""
        return sorted(self.seconds)[math.ceil(len(self.seconds) * 0.95) - 1]


def timed(obelus: Obelus, work: Callable[[], object], times: int, *, is_warm: bool = False) -> Timing:
    """A request that is refused, or sent elsewhere, is an error: it would be quick."""

    def once() -> float:
        start = time.perf_counter()
        if isinstance(answer := work(), httpx2.Response):
            answer.raise_for_status()
        return time.perf_counter() - start

    if not is_warm:
        once()  # the first pays for imports and caches
    before = obelus.processor_seconds()
    seconds = [once() for _ in range(times)]
    return Timing(seconds, (obelus.processor_seconds() - before) / times)
