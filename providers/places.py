"""The calls that one key may have in flight, shared fairly among the agencies that use it."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Places:
    """A free place goes to the waiting agency that holds the fewest, and within an agency to the earliest."""

    def __init__(self, most: int) -> None:
        self._most = self._open = most
        self._held: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}
        self._pause: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def one_for(self, agency: Hashable) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(agency, deque()).append(turn)
        self._hand_out()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():  # a task can be cancelled after it was given its place
                self._held -= Counter([agency])
                self._hand_out()

    def narrow(self) -> None:
        """The vendor has refused a call for its rate, so no more may be in flight than are now."""
        self._open = min(self._open, self._held.total())

    def widen(self) -> None:
        """The vendor has taken a call. So after a refusal one call tries it, then two, then four."""
        self._open = min(self._open + 1, self._most)
        self._hand_out()

    def pause(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._pause:
            seconds = max(seconds, self._pause.when() - loop.time())
            self._pause.cancel()
        self._pause = loop.call_later(seconds, self._resume)

    def _resume(self) -> None:
        self._pause = None
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and not self._pause and self._held.total() < self._open:
            agency = min(self._waiting, key=self._held.__getitem__)
            queue = self._waiting.pop(agency)
            turn = queue.popleft()
            if queue:
                self._waiting[agency] = queue  # now last among its equals
            if not turn.cancelled():
                self._held[agency] += 1
                turn.set_result(None)
