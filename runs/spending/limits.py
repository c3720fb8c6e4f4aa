"""The limits of a run and of its month. The ledger reserves each call's worst case against them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

from django.db.models import Sum
from django.utils import timezone
from django_q.models import Schedule
from django_q.tasks import schedule

from accounts import prepared
from accounts.inbox.telling import tell_staff
from runs.models import Event, Limit, Run, Status
from runs.outcomes import LimitReached
from runs.spending.models import MONTH_LIMIT_USD, RUN_LIMIT_USD, Tally

ALLOWANCES = "SELECT each.* FROM runs_run run, spending_allowances(run, %s, %s, %s) each WHERE id = %s"


class NoRoomYet(Exception):
    """The call may fit once those in flight have ended."""


@dataclass(frozen=True)
class Allowance:
    limit_usd: Decimal
    spent_usd: Decimal
    reserved_usd: Decimal

    @property
    def left_usd(self) -> Decimal:
        return self.limit_usd - self.spent_usd


def this_month() -> date:
    return timezone.now().date().replace(day=1)


def spent_this_month() -> Decimal:
    real = Tally.objects.filter(month=this_month(), simulated=False)
    return Decimal(real.aggregate(usd=Sum("counted_usd", default=0))["usd"])


def usual_terms() -> tuple[date, Decimal, Decimal]:
    """All that `spending_allowances`, in the migrations, does not read for itself."""
    return this_month(), RUN_LIMIT_USD, MONTH_LIMIT_USD


def allowances(run: Run) -> dict[Limit, Allowance]:
    standing = prepared.execute(ALLOWANCES, [*usual_terms(), run.id])
    return {Limit(name): Allowance(*amounts) for name, *amounts in standing}


def lock_spending(organisation_id: UUID) -> None:
    """Until the transaction ends, nobody else reserves, changes a limit or begins to wait at one."""
    prepared.execute("SELECT spending_lock(%s)", [organisation_id])


def why_no_room(run: Run, worst_usd: Decimal) -> LimitReached | NoRoomYet:
    for limit, allowance in allowances(run).items():
        if worst_usd > allowance.left_usd:
            return LimitReached(_explanation(limit, allowance, run.simulated), [limit])
    return NoRoomYet()


def has_moved(run: Run, explanation: str, limit: Limit) -> bool:
    """Whether the limit was changed, or the month turned, while the run's last calls were finishing."""
    lock_spending(run.organisation_id)
    return explanation != _explanation(limit, allowances(run)[limit], run.simulated)


def wake_next_month(organisation_id: UUID) -> None:
    """For all of the agency's runs that wait at the month's limit by then."""
    lock_spending(organisation_id)
    first_day = (this_month() + timedelta(days=31)).replace(day=1)
    name, midnight = f"{first_day:%Y-%m} for {organisation_id}", datetime.combine(first_day, time(), UTC)
    if not Schedule.objects.filter(name=name).exists():
        schedule("runs.spending.new_month.carry_on", str(organisation_id), name=name, next_run=midnight)


def tell_admins(run: Run, explanation: str, limit: Limit) -> None:
    """Once for a run at a limit, and once for all the runs that wait at the month's."""
    if Event.objects.filter(run=run, kind="status", data__question=explanation).exists():
        return
    if limit == Limit.RUN:
        subject = f"A {run.format} run has reached its spend limit"
        tell_staff(run.organisation_id, "manage", subject, f"/runs/{run.id}/", run.client_id)
    elif not Run.objects.filter(status=Status.WAITING, question=explanation).exists():
        subject = "The agency has reached its monthly spend limit"
        tell_staff(run.organisation_id, "manage", subject, "/settings/models/")


def _explanation(limit: Limit, allowance: Allowance, simulated: bool) -> str:
    amount = f"${allowance.limit_usd:,.2f}"
    if limit == Limit.RUN:
        return (
            f"The next call could take this run past its spend limit of {amount}. "
            "An owner or admin can raise the limit."
        )
    spend = "simulated spend" if simulated else "spend"
    return (
        f"The next call could take the agency's {spend} for {this_month():%B %Y} past its monthly limit of "
        f"{amount}. An owner or admin can raise the limit, or it can wait for next month."
    )
