"""What a run used, in terms that both sides share."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from benchmarks.pipeline.stopwatch import covered_seconds
from providers.types import Usage


@dataclass(frozen=True)
class Paid:
    step: str
    vendor: str
    usage: Usage
    cost_usd: Decimal
    sent_at: float  # in seconds, on any clock that its run shares
    seconds: float
    reply: str


@dataclass(frozen=True)
class Ledger:
    seconds: float
    calls: Sequence[Paid]
    model_seconds: float | None = None  # with a model at work, where a simulator kept count

    @property
    def cost_usd(self) -> Decimal:
        return sum((call.cost_usd for call in self.calls), Decimal(0))

    @property
    def usage(self) -> Usage:
        return sum((call.usage for call in self.calls), Usage())

    @property
    def cache_share(self) -> float:
        """Of the input tokens that went to Anthropic."""
        usage = sum((call.usage for call in self.calls if call.vendor == "anthropic"), Usage())
        return usage.cache_read_tokens / (usage.prompt_tokens or 1)

    def without(self, steps: Sequence[str]) -> "Ledger":
        """Shorter by the time in which only those steps were at work."""
        kept = [call for call in self.calls if call.step not in steps]
        return Ledger(self.seconds - _busy_seconds(self.calls) + _busy_seconds(kept), kept)


def _busy_seconds(calls: Sequence[Paid]) -> float:
    return covered_seconds((call.sent_at, call.sent_at + call.seconds) for call in calls)
