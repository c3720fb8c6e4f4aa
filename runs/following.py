"""The one live reader of the event log. A notification only wakes it; polling is the guarantee."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

import psycopg
from django.db import connection

from accounts.actors import Actor, require_unchanged
from runs.actions import run_for
from runs.bridge import in_database
from runs.events import CHANNEL, PAGE_SIZE, LoggedEvent
from runs.log_reading import read_log
from runs.models import ACTIVE

POLL_SECONDS = 2.0


async def follow(
    actor: Actor,
    run_id: UUID,
    after: int = 0,
    *,
    until_idle: bool = False,
    with_pauses: bool = False,
    session_key: str | None = None,
    check: Callable[[], None] = lambda: None,
) -> AsyncGenerator[list[LoggedEvent]]:
    """Every event past `after`, once and in order, in batches.

    With `until_idle` it ends when the run is neither queued nor running, and otherwise never.
    With `with_pauses`, each poll that finds nothing gives an empty batch.
    It raises Refused if the actor's membership has changed, and so may the door's `check`. Both are asked
    whenever a read finds any change in the member, their user or the session.
    """

    def require_allowed() -> None:
        check()
        with actor.tenant():
            run_for(actor, run_id)
            require_unchanged(actor)

    allowed_at_standing = None
    with listener.waking_for(run_id) as woken:
        while True:
            woken.clear()
            status, standing, events = await read_log(actor, session_key, run_id, after)
            if not (status and standing and standing == allowed_at_standing):
                await in_database(require_allowed)
                allowed_at_standing = standing
            if events:
                after = events[-1]["seq"]
            if events or with_pauses:
                yield events
            if len(events) == PAGE_SIZE:
                continue
            if until_idle and status not in ACTIVE:
                return
            with suppress(TimeoutError):
                # Not wait_for, which in Python 3.11 loses a Ctrl-C that comes together with an event.
                async with asyncio.timeout(POLL_SECONDS):
                    await woken.wait()


class Listener:
    """One LISTEN connection for the process, open while anybody follows a run."""

    def __init__(self) -> None:
        self._sleepers: dict[str, set[asyncio.Event]] = {}
        self._listening: asyncio.Task[None] | None = None

    @contextmanager
    def waking_for(self, run_id: UUID) -> Iterator[asyncio.Event]:
        woken, key = asyncio.Event(), str(run_id)
        self._sleepers.setdefault(key, set()).add(woken)
        self._listening = self._listening or asyncio.create_task(self._listen())
        try:
            yield woken
        finally:
            self._sleepers[key].remove(woken)
            if not self._sleepers[key]:
                del self._sleepers[key]
            if not self._sleepers:
                self._listening.cancel()
                self._listening = None

    async def _listen(self) -> None:
        parameters = connection.get_connection_params()
        del parameters["cursor_factory"]  # Django's is for a blocking connection
        while True:
            with suppress(psycopg.OperationalError):
                async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as listening:
                    await listening.execute(f"LISTEN {CHANNEL}")
                    self._wake(*self._sleepers)  # for what was written before it listened
                    async for notification in listening.notifies():
                        self._wake(notification.payload)
            await asyncio.sleep(POLL_SECONDS)

    def _wake(self, *run_ids: str) -> None:
        for run_id in run_ids:
            for woken in self._sleepers.get(run_id, ()):
                woken.set()


listener = Listener()
