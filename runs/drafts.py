"""Text as it streams in. That of every run in a shift is stored by one statement, an event for each run."""

import asyncio
import time
from dataclasses import dataclass
from itertools import count
from typing import Any, TypedDict
from uuid import UUID

from accounts import prepared
from accounts.tenancy import tenant
from runs.bridge import in_database
from runs.events import emit
from runs.leases import Hold, fenced
from runs.models import Event
from runs.outcomes import log_fault

BATCH_SECONDS = 0.04  # under half of the 100 ms in which a word should be on the screen


class Speaker(TypedDict):
    seat: str
    name: str
    place: int  # among those who speak at once


class Draft(TypedDict):
    speaker: Speaker
    text: str
    afresh: bool  # drop what this step said before: that attempt is over


Batch = dict[Hold, dict[str, Draft]]  # and then by step


class Drafts:
    def __init__(self) -> None:
        self._unsent: Batch = {}
        self._some_unsent = asyncio.Event()
        self._flushing = asyncio.Lock()
        self._numbers = count()

    def add(self, hold: Hold, step: str, speaker: Speaker, text: str, afresh: bool) -> None:
        steps = self._unsent.setdefault(hold, {})
        if afresh or step not in steps:
            steps[step] = Draft(speaker=speaker, text="", afresh=afresh)
        steps[step]["text"] += text
        self._some_unsent.set()

    async def finish(self, hold: Hold, step: str) -> None:
        """Stores the rest of what a step has said, so that no draft follows the event that replaces it."""
        async with self._flushing:
            rest = self._unsent.get(hold, {}).pop(step, None)
        if rest:
            await in_database(Writing({hold: {step: rest}}, next(self._numbers)).in_turn)

    async def flush(self) -> None:
        async with self._flushing:
            batch, self._unsent = {hold: steps for hold, steps in self._unsent.items() if steps}, {}
            self._some_unsent.clear()
            writing = Writing(batch, next(self._numbers))
            busy = await in_database(writing.at_once, urgent=True) if batch else ()
            for hold, steps in batch.items():
                if hold.fence in busy:
                    self._put_back(hold, steps)

    async def keep_flushing(self) -> None:
        while True:
            await self._some_unsent.wait()
            next_at = time.monotonic() + BATCH_SECONDS
            try:
                await self.flush()
            except Exception as error:  # the replies themselves are in the ledger, and other runs go on
                log_fault("Storing drafts", error)
            await asyncio.sleep(next_at - time.monotonic())

    def _put_back(self, hold: Hold, earlier: dict[str, Draft]) -> None:
        for step, draft in [*earlier.items(), *self._unsent.pop(hold, {}).items()]:
            self.add(hold, step, **draft)


@dataclass
class Writing:
    """The bridge tries it again if the line breaks, by when it may have been committed."""

    batch: Batch
    number: int  # by which its events are known again
    was_tried: bool = False

    def at_once(self) -> set[UUID]:
        """Drops the text of a driver that has lost its lease. Returns the fences of busy runs."""
        runs = [
            {"run": hold.run_id, "agency": hold.organisation_id, "fence": hold.fence, "data": data}
            for hold, data in self._unwritten().items()
        ]
        busy = prepared.execute("SELECT runs_append_drafts(%s)", [prepared.as_json(runs)])
        return {fence for (fence,) in busy}

    def in_turn(self) -> None:
        """Waits for a run that is busy."""
        for hold, data in self._unwritten().items():
            with fenced(hold):
                emit(hold.run_id, "drafts", **data)

    def _unwritten(self) -> dict[Hold, dict[str, Any]]:
        events = {hold: {"steps": steps, "batch": self.number} for hold, steps in self.batch.items()}
        is_repeat, self.was_tried = self.was_tried, True
        return {hold: data for hold, data in events.items() if not (is_repeat and _is_logged(hold, data))}


def _is_logged(hold: Hold, data: dict[str, Any]) -> bool:
    with tenant(hold.organisation_id):
        return Event.objects.filter(run_id=hold.run_id, kind="drafts", data=data).exists()
