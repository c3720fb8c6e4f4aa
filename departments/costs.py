"""What each department cost and how long it took, with retries and repairs counted to the agent's own."""

from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from departments.agents import DEPARTMENTS, MARKETING
from runs.models import Call, Run


class Spend(NamedTuple):
    department: str
    calls: int
    seconds: float
    cost_usd: Decimal | None  # None if any call's price is unknown


def spend_by_department(run: Run) -> list[Spend]:
    """Reading the brief counts to Marketing, so that the three add up to the run."""
    calls: dict[str, list[Call]] = {department: [] for department in DEPARTMENTS}
    for call in run.calls.only("run", "step", "sent_at", "seconds", "cost_usd"):
        calls.get(call.step.removeprefix("repair.").partition(".")[0], calls[MARKETING]).append(call)
    return [Spend(name, len(made), _busy_seconds(made), _cost(made)) for name, made in calls.items()]


def _cost(calls: list[Call]) -> Decimal | None:
    prices = [call.cost_usd for call in calls if call.cost_usd is not None]
    return sum(prices, Decimal(0)) if len(prices) == len(calls) else None


def _busy_seconds(calls: list[Call]) -> float:
    """Time during which at least one call was under way."""
    total, busy_until = timedelta(), None
    for call in sorted(calls, key=lambda call: call.sent_at):
        start, end = (
            max(call.sent_at, busy_until or call.sent_at),
            call.sent_at + timedelta(seconds=call.seconds),
        )
        total, busy_until = total + max(end - start, timedelta()), max(start, end)
    return total.total_seconds()
