"""A vendor that misbehaves as planned, and keeps a record of its own to set against the ledger."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.engine.vendor import MARK
from benchmarks.faults.plan import Order
from briefs.samples import sample_for
from providers.simulator import FaultKind, Received
from runs.calling import MOST_ATTEMPTS

CORRECTIONS = ("<what_is_wrong>", "Your last reply could not be used.")


@dataclass(frozen=True)
class Exchange:
    mark: str  # empty if the prompt does not hold the brief
    fault: FaultKind | None
    prompt_hash: str
    is_correction: bool
    seen: Received  # the simulator goes on filling it in


def brief_for(order: Order) -> str:
    return f"{sample_for(order.format)}\nOur reference is zq{order.mark}."


class Vendor:
    """A simulator's `chance`."""

    def __init__(self, orders: Iterable[Order]) -> None:
        self.exchanges: list[Exchange] = []
        self.calls: Counter[str] = Counter()  # by mark
        self._orders = {order.mark: order for order in orders}
        self._failures_left: Counter[tuple[str, str]] = Counter()  # by mark and step

    def __call__(self, seen: Received) -> FaultKind | None:
        mark = found[1] if (found := MARK.search(seen.prompt)) else ""
        fault = self._fault_for(self._orders[mark], seen.step) if mark else None
        prompt_hash = hashlib.sha256(seen.prompt.encode()).hexdigest()
        is_correction = any(words in seen.prompt for words in CORRECTIONS)
        self.exchanges.append(Exchange(mark, fault, prompt_hash, is_correction, seen))
        seen.prompt, seen.body = "", {}  # those of a long trial would take a gigabyte
        return fault

    def _fault_for(self, order: Order, step: str) -> FaultKind | None:
        if self._failures_left[order.mark, step]:
            self._failures_left[order.mark, step] -= 1
            return "error"
        number = self.calls[order.mark]
        self.calls[order.mark] += 1
        if number == order.hopeless_call:
            self._failures_left[order.mark, step] = MOST_ATTEMPTS - 1
            return "error"
        return order.mishaps.get(number)
