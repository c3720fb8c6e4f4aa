"""Getting a django-q2 worker to drive the runs that nobody drives."""

import asyncio
import signal
import sys
from contextlib import suppress
from multiprocessing import current_process
from typing import Any, cast

from django.db import connection
from django_q.brokers import get_broker
from django_q.tasks import async_task

from runs import leases

SUMMONSES = "runs"  # their queue, which has a cluster to itself
CHANNEL = "summonses"
SIGN_OF_LIFE_SECONDS = 1
# A database thread waits this long for a busy event loop after each statement, holding its run's lock.
THREAD_TURN_SECONDS = 0.001  # a fifth of Python's own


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
        living = asyncio.create_task(_put_off_timeout())
        with suppress(asyncio.CancelledError):
            await shift
        living.cancel()

    sys.setswitchinterval(THREAD_TURN_SECONDS)
    between_tasks = signal.getsignal(signal.SIGTERM)
    try:
        uvloop.run(shift_until_terminated())
    finally:
        signal.signal(signal.SIGTERM, between_tasks)


async def _put_off_timeout() -> None:
    """A shift lasts as long as there is work, so the queue's time limit is for one that has stopped moving.

    The cluster then kills it. The alarm would have it release its runs, even one that is the cause.
    """
    signal.alarm(0)
    timer = cast(Any, current_process()).timer.get_obj()  # without its lock, which a kill would leave held
    seconds = timer.value
    while True:
        await asyncio.sleep(SIGN_OF_LIFE_SECONDS)
        timer.value = seconds
