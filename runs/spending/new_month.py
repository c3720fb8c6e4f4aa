"""The task that `wake_next_month` schedules."""

from uuid import UUID

from accounts.tenancy import tenant
from runs import lifecycle
from runs.models import Limit, Run, Status
from runs.workers import summon


def carry_on(organisation_id: str) -> None:
    """A run that still does not fit waits again, and its admins are told."""
    with tenant(UUID(organisation_id)):
        waiting = Run.objects.filter(status=Status.WAITING, asks_for__has_key=Limit.MONTH)
        for run in waiting.defer("prompts").order_by("created_at").select_for_update(no_key=True):
            lifecycle.enqueue(run, reserved=False)
    summon()
