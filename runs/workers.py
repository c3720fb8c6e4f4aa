"""Getting a django-q2 worker to drive the runs that nobody drives."""

import asyncio
import signal
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection
from django_q.brokers import get_broker
from django_q.brokers.orm import ORM
from django_q.tasks import async_task

from runs import leases

SUMMONSES = "runs"  # their queue, which has a cluster to itself
CHANNEL = "summonses"
POLL_SECONDS = 1  # the guarantee behind the notification


class WakingBroker(ORM):  # type: ignore[misc]
    """Waits to be told of a summons, where django-q2's own would look five times a second."""

    def dequeue(self) -> Any:
        self.get_connection()  # replaces one that is old or broken
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        if tasks := super().dequeue():
            return tasks
        with suppress(psycopg.OperationalError):
            list(connection.connection.notifies(timeout=POLL_SECONDS, stop_after=1))
        return None


def summon() -> None:
    """A spare summons is harmless: its worker finds no lease to claim, and returns."""
    async_task("runs.workers.drive_runs", cluster=SUMMONSES)
    with connection.cursor() as cursor:
        cursor.execute(f"NOTIFY {CHANNEL}")


def summon_if_needed() -> None:
    if leases.unattended().exists() and not get_broker(SUMMONSES).queue_size():
        summon()


def drive_runs() -> None:
    import uvloop  # every chunk of a reply wakes the loop, and this one wakes for less

    from runs.driver import work_shift  # the web process only summons

    async def shift_until_terminated() -> None:
        shift = asyncio.create_task(work_shift())
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, shift.cancel)
        with suppress(asyncio.CancelledError):
            await shift

    between_tasks = signal.getsignal(signal.SIGTERM)
    try:
        uvloop.run(shift_until_terminated())
    finally:
        signal.signal(signal.SIGTERM, between_tasks)
