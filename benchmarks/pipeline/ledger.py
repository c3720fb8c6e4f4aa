"""What a run used, in terms that both sides share."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from providers.types import Usage


@dataclass(frozen=True)
class Paid:
    step: str
    vendor: str
    usage: Usage
    cost_usd: Decimal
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
        """For calls that ran one after another, so that their times add up."""
        saved = sum(call.seconds for call in self.calls if call.step in steps)
        return Ledger(self.seconds - saved, [call for call in self.calls if call.step not in steps])
