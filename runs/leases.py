"""Who drives a run. The lease is the truth: a task in the queue is only a summons."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from accounts.tenancy import tenant
from runs.models import Lease, Run

LEASE = timedelta(seconds=8)  # many missed heartbeats, yet an orphan is adopted before anyone wonders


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
    return Lease.objects.filter(run_id=run_id, expires_at__lte=Now() - LEASE).exists()


def claim(most: int, only: UUID | None = None) -> list[Hold]:
    free = unattended()
    if only:
        free = Lease.objects.filter(Q(expires_at__lte=Now()) | Q(fence=None), run_id=only)
    holds = []
    with transaction.atomic():
        for lease in free.select_for_update(skip_locked=True).order_by("expires_at")[:most]:
            hold = Hold(lease.run_id, lease.organisation_id, uuid4(), lease.drivers_lost + bool(lease.fence))
            Lease.objects.filter(pk=lease.pk).update(
                fence=hold.fence, expires_at=Now() + LEASE, drivers_lost=hold.drivers_lost
            )
            holds.append(hold)
    return holds


def renew(holds: Collection[Hold]) -> set[UUID]:
    """The fences that still hold."""
    held = Lease.objects.filter(fence__in=[hold.fence for hold in holds])
    held.update(expires_at=Now() + LEASE)
    return {fence for fence in held.values_list("fence", flat=True) if fence}


def release(hold: Hold) -> None:
    Lease.objects.filter(run_id=hold.run_id, fence=hold.fence).update(fence=None, expires_at=Now())


@contextmanager
def fenced(hold: Hold) -> Iterator[Run]:
    """A transaction that only the run's present driver can enter.

    A new driver starts by entering it too, so it waits for the lock and sees all that the last one wrote.
    """
    with tenant(hold.organisation_id):
        run = Run.objects.select_for_update(no_key=True).defer("prompts").filter(pk=hold.run_id).first()
        if run is None or not Lease.objects.filter(run_id=hold.run_id, fence=hold.fence).exists():
            raise LeaseLost
        yield run
