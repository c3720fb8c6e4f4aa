"""Reading the event log for all of a process's viewers in one statement, in each one's tenant in turn."""

import asyncio
import json
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from accounts import prepared
from accounts.actors import Actor
from accounts.tenancy import settings_of
from runs.bridge import in_database
from runs.events import PAGE_SIZE, LoggedEvent

READ_LOGS = "SELECT status, standing, events::text FROM runs_read_logs(%s, %s)"


class Page(NamedTuple):
    status: str | None  # None if the reader cannot see the run
    standing: str | None  # a digest of their member, user and session, at the same moment as the events
    events: list[LoggedEvent]


Asked = dict[asyncio.Future[Any], dict[str, object]]

_asked: dict[asyncio.AbstractEventLoop, Asked] = {}  # while that loop's reading task lives
_reading: set[asyncio.Task[None]] = set()


async def read_log(actor: Actor, session_key: str | None, run_id: UUID, after: int) -> Page:
    loop = asyncio.get_running_loop()
    if loop not in _asked:
        _asked[loop] = {}
        _reading.add(task := loop.create_task(_read_until_none_asks(_asked[loop])))
        task.add_done_callback(_reading.remove)
    tenant = settings_of(actor.organisation_id, actor.client_id, actor.only_clients)
    reader = {
        "tenant": tenant,
        "member": actor.member_id,
        "session": session_key,
        "run": run_id,
        "after": after,
    }
    _asked[loop][answer := loop.create_future()] = reader
    status, standing, events = await answer
    return Page(status, standing, json.loads(events))


async def _read_until_none_asks(asked: Asked) -> None:
    """Those who ask during one statement share the next, so the busier the process, the less each costs."""
    try:
        while batch := asked.copy():
            asked.clear()
            await _answer(batch)
    finally:
        del _asked[asyncio.get_running_loop()]


async def _answer(batch: Asked) -> None:
    read = partial(prepared.execute, READ_LOGS, [prepared.as_json(list(batch.values())), PAGE_SIZE])
    try:
        rows = await in_database(read, urgent=True)
    except Exception as error:
        for answer in batch:
            if not answer.done():
                answer.set_exception(error)
    else:
        for answer, row in zip(batch, rows, strict=True):
            if not answer.done():  # its viewer has left
                answer.set_result(row)
