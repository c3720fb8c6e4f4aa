"""How async code reaches the database: a whole transaction at a time, on a thread."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections

T = TypeVar("T")

THREADS = 4  # so that one slow query does not delay every run
RECONNECT_SECONDS = 30  # outlasts a restart of PostgreSQL

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")
_urgent_thread = ThreadPoolExecutor(1, thread_name_prefix="database-urgent")


async def in_database(work: Callable[[], T], *, urgent: bool = False) -> T:
    """Once asked for, a write happens even if its caller is cancelled: it may hold a paid reply.

    If the connection breaks, `work` is done again, though it may have been committed. It must bear that.
    `urgent` is for heartbeats and the log, which are brief, and must not queue behind hundreds of steps.
    """
    threads = _urgent_thread if urgent else _threads
    working = asyncio.get_running_loop().run_in_executor(threads, _reconnecting, work)
    try:
        return await asyncio.shield(working)
    except asyncio.CancelledError:
        # So that whoever tidies up afterwards sees what it wrote. Its error, if any, no longer matters.
        await asyncio.shield(asyncio.gather(working, return_exceptions=True))
        raise


def _reconnecting(work: Callable[[], T]) -> T:
    deadline = time.monotonic() + RECONNECT_SECONDS
    while True:
        try:
            return work()
        except (OperationalError, InterfaceError):
            _discard_connection()
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)
        finally:
            if connection.in_atomic_block or not connection.autocommit:
                _discard_connection()  # cut off in mid-transaction, which the next work must not inherit


def _discard_connection() -> None:
    """Django's wrapper too, since one that is closed inside a transaction never reconnects."""
    connection.close()
    del connections[DEFAULT_DB_ALIAS]
