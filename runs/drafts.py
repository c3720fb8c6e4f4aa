"""Text as it streams in. That of every run in a shift is stored by one statement, an event for each run."""

import asyncio
import json
from functools import partial
from typing import TypedDict
from uuid import UUID

from accounts import prepared
from runs.bridge import in_database
from runs.leases import Hold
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

    def add(self, hold: Hold, step: str, speaker: Speaker, text: str, afresh: bool) -> None:
        steps = self._unsent.setdefault(hold, {})
        if afresh or step not in steps:
            steps[step] = Draft(speaker=speaker, text="", afresh=afresh)
        steps[step]["text"] += text
        self._some_unsent.set()

    async def take_rest(self, hold: Hold, step: str) -> Draft | None:
        """What a step that has stopped speaking has still to store. All that it said earlier is stored."""
        async with self._flushing:
            return self._unsent.get(hold, {}).pop(step, None)

    async def flush(self) -> None:
        async with self._flushing:
            batch, self._unsent = {hold: steps for hold, steps in self._unsent.items() if steps}, {}
            self._some_unsent.clear()
            busy = await in_database(partial(_store, batch), urgent=True) if batch else ()
            for hold, steps in batch.items():
                if hold.fence in busy:
                    self._put_back(hold, steps)

    async def keep_flushing(self) -> None:
        while True:
            await self._some_unsent.wait()
            try:
                await asyncio.gather(asyncio.sleep(BATCH_SECONDS), self.flush())
            except Exception as error:  # the replies themselves are in the ledger, and other runs go on
                log_fault("Storing drafts", error)

    def _put_back(self, hold: Hold, earlier: dict[str, Draft]) -> None:
        for step, draft in [*earlier.items(), *self._unsent.pop(hold, {}).items()]:
            self.add(hold, step, **draft)


def _store(batch: Batch) -> set[UUID]:
    """Drops the text of a driver that has lost its lease. Returns the fences of the runs that were busy."""
    runs = [
        {"run": hold.run_id, "agency": hold.organisation_id, "fence": hold.fence, "data": {"steps": steps}}
        for hold, steps in batch.items()
    ]
    busy = prepared.execute("SELECT runs_append_drafts(%s)", [json.dumps(runs, default=str)])
    return {fence for (fence,) in busy}
