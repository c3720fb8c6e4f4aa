"""Who drives a run. The lease is the truth: a task in the queue is only a summons."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from accounts import prepared
from accounts.tenancy import tenant
from runs.models import Lease, Run

LEASE = timedelta(seconds=8)  # many missed heartbeats, yet an orphan is adopted before anyone wonders
RENEWED_AFTER = timedelta(seconds=1)  # a heartbeat sooner than this only reads
GRACE = timedelta(seconds=3)  # after PostgreSQL starts: no driver could renew while it was down
PINNED = ("prompts", "profile", "options")  # long, and read only as a run is taken up

# An agency's turn comes by how many of its runs would then be under way, so one's backlog delays no other.
CLAIM = """
    WITH turns AS (
        SELECT run_id, row_number() OVER (
            PARTITION BY organisation_id ORDER BY expires_at <= statement_timestamp(), expires_at
        ) AS turn
        FROM runs_lease
    ), free AS MATERIALIZED (
        SELECT run_id FROM runs_lease JOIN turns USING (run_id)
        WHERE CASE WHEN %(only)s::uuid IS NULL THEN expires_at <= statement_timestamp()
            ELSE run_id = %(only)s AND (expires_at <= statement_timestamp() OR fence IS NULL) END
            AND (fence IS NULL OR pg_postmaster_start_time() < statement_timestamp() - %(grace)s)
        ORDER BY turn, expires_at LIMIT %(most)s FOR UPDATE OF runs_lease SKIP LOCKED
    )
    UPDATE runs_lease SET fence = gen_random_uuid(), expires_at = statement_timestamp() + %(lease)s,
        drivers_lost = drivers_lost + (fence IS NOT NULL)::int
    WHERE run_id IN (SELECT run_id FROM free) RETURNING run_id, organisation_id, fence, drivers_lost
"""
# It waits for no lock: a run that is ending holds its lease's while its document is indexed.
RENEW = """
    WITH due AS MATERIALIZED (
        SELECT run_id FROM runs_lease
        WHERE fence = ANY(%(fences)s::uuid[]) AND expires_at < statement_timestamp() + %(due)s
        FOR UPDATE SKIP LOCKED
    ), renewed AS (
        UPDATE runs_lease SET expires_at = statement_timestamp() + %(lease)s
        WHERE run_id IN (SELECT run_id FROM due)
    )
    SELECT fence FROM runs_lease WHERE fence = ANY(%(fences)s::uuid[])
"""


class LeaseLost(Exception):
    """The run was stopped or deleted, or another driver has it now."""


@dataclass(frozen=True)
class Hold:
    run_id: UUID
    organisation_id: UUID
    fence: UUID
    drivers_lost: int


def offer(run: Run, *, reserved: bool) -> None:
    """Workers leave a `reserved` run alone for the length of a lease: its starter means to drive it."""
    expires_at = Now() + LEASE if reserved else Now()
    Lease.objects.create(run_id=run.id, organisation_id=run.organisation_id, expires_at=expires_at)


def withdraw(run: Run) -> None:
    Lease.objects.filter(run_id=run.id).delete()


def unattended() -> QuerySet[Lease]:
    return Lease.objects.filter(expires_at__lte=Now())


def is_forsaken(run_id: UUID) -> bool:
    """It wants a driver, and has gone without one for longer than a working cluster ever takes."""
    lapsed = "SELECT 1 FROM runs_lease WHERE run_id = %s AND expires_at <= now() - %s::interval"
    return bool(prepared.execute(lapsed, [run_id, LEASE]))


def claim(most: int, only: UUID | None = None) -> list[Hold]:
    asked = {"most": most, "only": only, "lease": LEASE, "grace": GRACE}
    return [Hold(*row) for row in prepared.execute(CLAIM, asked)]


def renew(holds: Collection[Hold]) -> set[UUID]:
    """The fences that still hold."""
    asked = {"fences": [hold.fence for hold in holds], "lease": LEASE, "due": LEASE - RENEWED_AFTER}
    return {fence for (fence,) in prepared.execute(RENEW, asked)}


def release(hold: Hold) -> None:
    Lease.objects.filter(run_id=hold.run_id, fence=hold.fence).update(fence=None, expires_at=Now())


@contextmanager
def fenced(hold: Hold) -> Iterator[Run]:
    """A transaction that only the run's present driver can enter.

    A new driver starts by entering it too, so it waits for the lock and sees all that the last one wrote.
    """
    with tenant(hold.organisation_id):
        held = [hold.run_id, hold.fence]
        if not (runs := prepared.select(Run, "", held, defer=PINNED, source="runs_held(%s, %s)")):
            raise LeaseLost
        yield runs[0]
