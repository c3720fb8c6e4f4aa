"""Getting a django-q2 worker to drive the runs that nobody drives."""

import asyncio
import signal
from contextlib import suppress

from django_q.brokers import get_broker
from django_q.tasks import async_task

from runs import leases

SUMMONSES = "runs"  # their queue, which has a cluster to itself


def summon() -> None:
    """A spare summons is harmless: its worker finds no lease to claim, and returns."""
    async_task("runs.workers.drive_runs", cluster=SUMMONSES)


def summon_if_needed() -> None:
    if leases.unattended().exists() and not get_broker(SUMMONSES).queue_size():
        summon()


def drive_runs() -> None:
    from runs.driver import work_shift  # the web process only summons

    async def shift_until_terminated() -> None:
        shift = asyncio.create_task(work_shift())
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, shift.cancel)
        with suppress(asyncio.CancelledError):
            await shift

    between_tasks = signal.getsignal(signal.SIGTERM)
    try:
        asyncio.run(shift_until_terminated())
    finally:
        signal.signal(signal.SIGTERM, between_tasks)
