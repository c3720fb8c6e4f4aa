"""Driving runs: the same code in a worker and on the command line."""

import asyncio
import os
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from prose.scanner import scans_remembered
from providers.gateway import Gateway
from providers.profiles import ProfileError
from providers.throttle import Report
from runs import leases, lifecycle, rate_reports
from runs.bridge import in_database
from runs.context import RunContext
from runs.drafts import Drafts
from runs.formats import format_of, simulated_answer
from runs.leases import Hold, LeaseLost, fenced
from runs.log_context import driven_run
from runs.models import Status
from runs.outcomes import NeedsAnswer, RunFailed, log_fault

HEARTBEAT_SECONDS = 0.25  # also how soon a stop is obeyed and a new run is noticed
MOST_RUNS_AT_ONCE = 200
MOST_CLAIMED_AT_ONCE = 10  # in a heartbeat, so that workers share a backlog or a dead cluster's runs
MOST_DRIVERS_LOST = 5  # more than bad luck explains: the run itself may be what kills them
OUTAGE = (OperationalError, InterfaceError)  # of the database, and longer than the bridge waits


async def work_shift(only: UUID | None = None) -> None:
    """Drive unattended runs, or `only` that one, until none is left. Cancelling it hands them back."""
    async with open_gateway() as gateway:
        await work_through(gateway, only)


@asynccontextmanager
async def open_gateway() -> AsyncIterator[Gateway]:
    gateway = Gateway(os.environ, simulated_answer)
    try:
        yield gateway
    finally:
        await gateway.close()


async def work_through(gateway: Gateway, only: UUID | None) -> None:
    """Shifts that work at once must share a gateway, since it keeps each vendor's limits."""
    driving: dict[Hold, asyncio.Task[None]] = {}
    drafts = Drafts()
    flushing = asyncio.create_task(drafts.keep_flushing())
    try:
        while True:
            throttles = gateway.throttles
            beat = partial(_heartbeat, list(driving), only, throttles.worker, throttles.reports())
            fences, claimed, heard = await in_database(beat, urgent=True)
            throttles.hear(heard)
            for hold, task in driving.items():
                if hold.fence not in fences and not task.cancelling():
                    task.cancel()
            for hold in claimed:
                driving[hold] = asyncio.create_task(drive(hold, gateway, drafts))
            if not driving:
                return
            # Unevenly, or of two workers in step, the same one would be first to most new runs.
            await asyncio.wait(driving.values(), timeout=HEARTBEAT_SECONDS * random.uniform(0.5, 1.5))
            driving = {hold: task for hold, task in driving.items() if not task.done()}
    finally:
        for task in (flushing, *driving.values()):
            task.cancel()
        await asyncio.gather(flushing, *driving.values(), return_exceptions=True)
        for hold in driving:
            await in_database(partial(leases.release, hold))


def _heartbeat(
    holds: list[Hold], only: UUID | None, worker: UUID, reports: list[Report]
) -> tuple[set[UUID], list[Hold], list[Report]]:
    """The fences that still hold, the runs newly claimed, and what other workers know of rate limits."""
    fences = leases.renew(holds) if holds else set()
    heard = rate_reports.exchange(worker, reports)
    return fences, leases.claim(min(MOST_RUNS_AT_ONCE - len(holds), MOST_CLAIMED_AT_ONCE), only), heard


async def drive(hold: Hold, gateway: Gateway, drafts: Drafts) -> None:
    driven_run.set(hold.run_id)
    began_at = timezone.now()

    def take_up() -> RunContext:
        with fenced(hold) as run:
            if run.working_since != began_at:  # or the bridge is repeating what was committed
                lifecycle.take_up(run, began_at)
            return RunContext(run, hold, gateway, drafts)

    def end(status: Status, **details: Any) -> None:
        with fenced(hold) as run:
            lifecycle.end(run, status, **details)

    with suppress(LeaseLost, *OUTAGE):  # either way, the run is the next driver's
        try:
            context = await in_database(take_up)
            with scans_remembered():
                status, details = await _perform(context, hold)
            await in_database(partial(end, status, **details))
        except (LeaseLost, *OUTAGE):
            raise
        except Exception as error:
            log_fault(f"Run {hold.run_id}", error)
            reason = f"Obelus met a fault of its own ({type(error).__name__}: {error})."
            await in_database(partial(end, Status.FAILED, error=reason))


async def _perform(run: RunContext, hold: Hold) -> tuple[Status, dict[str, Any]]:
    if hold.drivers_lost >= MOST_DRIVERS_LOST:
        return Status.FAILED, {"error": f"The process driving this run died {hold.drivers_lost} times."}
    try:
        await run.take_keys()
    except ProfileError as error:
        advice = "Resume the run from a shell or a worker that has it."
        return Status.FAILED, {
            "error": f"The process that took this run up lacks a setting: {error} {advice}"
        }
    try:
        async with asyncio.timeout(settings.OBELUS_RUN_MINUTES * 60):
            chosen = format_of(run.format)
            gaps = await ((run.concluded and chosen.follow_up) or chosen.function)(run)
    except NeedsAnswer as need:
        return Status.WAITING, {"question": str(need), "asks_for": need.asks_for}
    except RunFailed as failure:
        return Status.FAILED, {"error": str(failure)}
    except TimeoutError:
        return Status.FAILED, {
            "error": f"The run reached its limit of {settings.OBELUS_RUN_MINUTES:g} minutes."
        }
    return (Status.PARTIAL, {"error": " ".join(gaps)}) if gaps else (Status.DONE, {})
