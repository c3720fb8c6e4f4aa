"""Getting one reply: from the ledger if it was bought before, else from the vendor, a row per attempt."""

import asyncio
import hashlib
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from typing import Any

from accounts.tenancy import tenant
from providers.access import NO_KEYS, Access
from providers.gateway import Gateway
from providers.profiles import Profile
from providers.types import ProviderError, Reply, Request, Usage
from runs.bridge import in_database
from runs.leases import Hold, fenced
from runs.ledger import AnsweredMeanwhile, KeysChanged, close_call, open_call, replies_in_hand
from runs.models import Call
from runs.outcomes import RunFailed, StepFailed
from runs.spending.access import agency_access, keys_mark
from runs.spending.limits import NoRoomYet

MOST_ATTEMPTS = 5  # with back-off, about half a minute of a vendor's bad patch
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.05, 2  # for room under a limit: short beside any real call
MIXED = {
    True: "A simulator answered, but this run is real. Point the vendors' variables back at the vendors.",
    False: "A real model answered, but this run is simulated so far. Start a new run for a real result.",
}


@dataclass
class Caller:
    hold: Hold
    gateway: Gateway
    profile: Profile
    in_hand: dict[str, Reply]
    simulated: bool | None  # None until the run's first reply
    access: Access = NO_KEYS
    keys_mark: str = ""

    async def take_keys(self) -> None:
        """The agency's, as they are now."""

        def read() -> tuple[str, Access]:
            with tenant(self.hold.organisation_id):  # the mark first, so that it is never newer than the keys
                return keys_mark(self.hold.organisation_id), agency_access()

        self.keys_mark, self.access = await in_database(read)

    async def reply_to(self, step: str, request: Request, on_text: Callable[[str, bool], None]) -> Reply:
        """`on_text` gets each piece, and whether it begins the reply afresh."""
        request_hash = _hash_of(step, request)
        if request_hash in self.in_hand:
            return self.in_hand[request_hash]
        for attempt in count(1):
            try:
                return await self._attempt_when_it_fits(step, request, request_hash, on_text)
            except ProviderError as error:
                if error.fatal:
                    raise RunFailed(f"Step {step} failed. {error}") from None
                if not error.retryable or attempt == MOST_ATTEMPTS:
                    raise StepFailed(step, str(error)) from None
                await asyncio.sleep(error.wait_seconds(attempt))
        raise AssertionError("unreachable")

    async def _attempt_when_it_fits(
        self, step: str, request: Request, request_hash: str, on_text: Callable[[str, bool], None]
    ) -> Reply:
        """It waits outside the gateway, where it would hold a place that another agency could use."""
        seconds = FIRST_WAIT_SECONDS
        while True:
            try:
                return await self._attempt(step, request, request_hash, on_text)
            except KeysChanged:
                await self.take_keys()
            except AnsweredMeanwhile:
                self.in_hand = await in_database(self._read_ledger)
                return self.in_hand[request_hash]
            except NoRoomYet:
                await asyncio.sleep(seconds)
                seconds = min(2 * seconds, LONGEST_WAIT_SECONDS)

    def _read_ledger(self) -> dict[str, Reply]:
        with fenced(self.hold) as run:
            return replies_in_hand(run)

    async def _attempt(
        self, step: str, request: Request, request_hash: str, on_text: Callable[[str, bool], None]
    ) -> Reply:
        pieces: list[str] = []
        access, mark = self.access, None if self.profile.built_in_simulator else self.keys_mark

        def hear(piece: str) -> None:
            on_text(piece, not pieces)
            pieces.append(piece)

        async def close_row(
            outcome: Call.Outcome, usage: Usage, simulated: bool = False, **more: Any
        ) -> None:
            more["seconds"] = round(time.monotonic() - sent_at, 3)
            close = partial(close_call, self.hold, call_id, request.model, usage)
            await in_database(partial(close, simulated=simulated, outcome=outcome, **more))

        async with self.gateway.slot(request, self.profile, access, self.hold.organisation_id) as send:
            call_id = await in_database(partial(open_call, self.hold, step, request, request_hash, mark))
            sent_at = time.monotonic()
            try:
                reply = await send(hear)
            except ProviderError as error:
                await close_row(
                    Call.Outcome.FAILED,
                    error.usage,
                    error.simulated and self.simulated is not False,
                    reply=error.text,
                    error=str(error),
                )
                raise
            except asyncio.CancelledError:
                await close_row(Call.Outcome.INTERRUPTED, Usage.estimate(request, "".join(pieces)))
                raise
        if self.simulated is None:
            self.simulated = reply.simulated
        if reply.simulated != self.simulated:
            await close_row(Call.Outcome.FAILED, reply.usage, reply=reply.text, error=MIXED[reply.simulated])
            raise RunFailed(f"Step {step} failed. {MIXED[reply.simulated]}")
        await close_row(
            Call.Outcome.ANSWERED,
            reply.usage,
            reply.simulated,
            reply=reply.text,
            stop=reply.stop,
            sources=[asdict(source) for source in reply.sources],
        )
        return reply


def _hash_of(step: str, request: Request) -> str:
    asked = (step, str(request.model), str(request.searches), request.system, *request.shared, request.own)
    lengths = str([len(part) for part in asked])  # so that no two requests run together into one text
    return hashlib.sha256("".join([lengths, *asked]).encode(errors="surrogatepass")).hexdigest()
