"""The plain pipeline's way to a model: Obelus's own adapters, no prompt cache, and a spend limit."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from pathlib import Path
from string import Template
from typing import TypeVar

from benchmarks.pipeline.ledger import Ledger, Paid
from providers.gateway import Gateway
from providers.prices import cost_usd
from providers.profiles import Profile, choose_profile
from providers.types import ProviderError, Request, Role, Usage
from runs.spending.worst_case import counted_usd, worst_case_usd

T = TypeVar("T")

PROMPTS = Path(__file__).parent / "prompts"
MOST_ATTEMPTS = 3


class Stopped(Exception):
    """The measurement cannot go on. The message says why."""


def words(name: str, /, **values: object) -> str:
    return Template((PROMPTS / f"{name}.txt").read_text(encoding="utf-8")).substitute(values).strip()


def chosen_models(env: Mapping[str, str]) -> Profile:
    profile = choose_profile(env, production=False)
    if profile.built_in_simulator:
        raise Stopped("This needs a model. Set ANTHROPIC_API_KEY, and OPENAI_API_KEY for the adversary.")
    return profile


@dataclass
class Purse:
    limit_usd: Decimal
    taken_usd: Decimal = Decimal(0)  # spent, or set aside for calls in flight

    @property
    def left_usd(self) -> Decimal:
        return self.limit_usd - self.taken_usd

    def set_aside(self, usd: Decimal) -> None:
        if usd > self.left_usd:
            raise Stopped(f"The next call could take the measurement past its limit of ${self.limit_usd}.")
        self.taken_usd += usd


@dataclass
class Meter:
    gateway: Gateway
    profile: Profile
    purse: Purse
    calls: list[Paid] = field(default_factory=list)

    async def ask(
        self, step: str, role: Role, system: str, shown: Sequence[str], task: str, max_tokens: int
    ) -> str:
        request = Request(self.profile.models[role], f"plain/{step}", system, tuple(shown), task, max_tokens)
        for attempt in count(1):
            try:
                return await self._attempt(step, request)
            except ProviderError as error:
                if not error.retryable or attempt == MOST_ATTEMPTS:
                    raise Stopped(f"The plain pipeline's {step} failed. {error}") from None
                await asyncio.sleep(error.wait_seconds(attempt))
        raise AssertionError("unreachable")

    async def _attempt(self, step: str, request: Request) -> str:
        model, worst_usd = request.model, worst_case_usd(request)

        def settle(usage: Usage, text: str) -> None:
            usd = counted_usd(model, usage, cost_usd(model, usage))
            self.purse.taken_usd += usd - worst_usd
            self.calls.append(Paid(step, model.vendor, usage, usd, sent_at, time.monotonic() - sent_at, text))

        async with self.gateway.slot(request, self.profile) as send:
            self.purse.set_aside(worst_usd)
            sent_at = time.monotonic()
            try:
                reply = await send(lambda _: None)
            except ProviderError as error:
                settle(error.usage, error.text)
                raise
        settle(reply.usage, reply.text)
        if reply.stop != "end":
            raise Stopped(f"The plain pipeline's {step} was {reply.stop}, so it delivered too little.")
        return reply.text


def metered(env: Mapping[str, str], purse: Purse, work: Callable[[Meter], Awaitable[T]]) -> tuple[T, Ledger]:
    async def timed() -> tuple[T, Ledger]:
        meter = Meter(Gateway(env, lambda _: None), chosen_models(env), purse)
        try:
            for model in meter.profile.models.values():  # opens each client before the clock starts
                async with meter.gateway.slot(Request(model, "", "", (), "", 1), meter.profile):
                    pass
            start = time.monotonic()
            result = await work(meter)
            return result, Ledger(time.monotonic() - start, meter.calls)
        finally:
            await meter.gateway.close()

    return asyncio.run(timed())
