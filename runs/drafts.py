"""Text as it streams in, gathered from all speakers into one event at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypedDict

BATCH_SECONDS = 0.2  # smooth enough to read, and five rows a second however many speak


class Speaker(TypedDict):
    seat: str
    name: str
    place: int  # among those who speak at once


class Draft(TypedDict):
    speaker: Speaker
    text: str
    afresh: bool  # drop what this step said before: that attempt is over


class Drafts:
    def __init__(self, publish: Callable[[dict[str, Draft]], Awaitable[None]]) -> None:
        self._publish = publish
        self._unsent: dict[str, Draft] = {}
        self._some_unsent = asyncio.Event()

    def add(self, step: str, speaker: Speaker, text: str, afresh: bool) -> None:
        if afresh or step not in self._unsent:
            self._unsent[step] = Draft(speaker=speaker, text="", afresh=afresh)
        self._unsent[step]["text"] += text
        self._some_unsent.set()

    async def flush(self) -> None:
        batch, self._unsent = self._unsent, {}
        self._some_unsent.clear()
        if batch:
            await self._publish(batch)

    async def keep_flushing(self) -> None:
        while True:
            await self._some_unsent.wait()
            await self.flush()
            await asyncio.sleep(BATCH_SECONDS)
