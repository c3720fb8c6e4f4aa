"""The calls that one key may have in flight, shared fairly among the agencies that use it."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import NamedTuple

from providers.throttle import Throttle, Ticket

SHORTEST_WAIT_SECONDS = 0.01  # a loop's timer can ring a little early


class Line(NamedTuple):
    """One for each model, so that a call whose model is at its limit holds up no other."""

    agency: Hashable
    throttle: Throttle


class Places:
    """A free place goes to the waiting agency that holds the fewest, and within a line to the earliest."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: Counter[Hashable] = Counter()
        self._waiting: dict[Line, deque[tuple[asyncio.Future[Ticket], Counter[str]]]] = {}
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def one_for(
        self, agency: Hashable, throttle: Throttle, needs: Counter[str]
    ) -> AsyncIterator[Ticket]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(Line(agency, throttle), deque()).append((turn, needs))
        self.hand_out()
        try:
            yield await turn
        finally:
            if not turn.cancelled():  # a task can be cancelled after it was given its place
                self._held -= Counter([agency])
                throttle.ended()
            self.hand_out()

    def hand_out(self) -> None:
        waits: dict[Throttle, float] = {}
        while self._held.total() < self._most:
            if not (lines := [line for line in self._waiting if line.throttle not in waits]):
                break
            line = min(lines, key=lambda each: self._held[each.agency])
            turn, needs = self._waiting[line][0]
            if not turn.cancelled():
                if seconds := line.throttle.wait_seconds(needs):
                    waits[line.throttle] = max(seconds, SHORTEST_WAIT_SECONDS)
                    continue
                self._held[line.agency] += 1
                turn.set_result(line.throttle.admit(needs))
            queue = self._waiting.pop(line)
            queue.popleft()
            if queue:
                self._waiting[line] = queue  # now last among its equals
        if self._alarm:
            self._alarm.cancel()
        if waits:
            self._alarm = asyncio.get_running_loop().call_later(min(waits.values()), self.hand_out)
