"""Reserving a call's worst case against the limits of its run and its month. Callers hold the run's lock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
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

# One statement, and so one snapshot: a call that ends meanwhile is seen either as reserved or as spent.
# A dead driver's calls reserve nothing once its lease lapses, or they would hold up every other run.
STANDING = """
    WITH amounts AS (
        SELECT run_id, month = %(month)s AND simulated = %(simulated)s AS of_month,
            counted_usd AS spent, 0 AS reserved
        FROM spending_tally WHERE month = %(month)s AND organisation_id = %(agency)s OR run_id = %(run)s
        UNION ALL
        SELECT run_id, alive OR NOT %(simulated)s,
            CASE WHEN alive THEN 0 ELSE counted_usd END, CASE WHEN alive THEN reserved_usd ELSE 0 END
        FROM runs_call call, LATERAL (
            SELECT EXISTS (SELECT FROM runs_lease WHERE run_id = call.run_id AND expires_at > now()) AS alive
        ) lease
        WHERE outcome = 'sent' AND organisation_id = %(agency)s
    )
    SELECT
        (SELECT run_limit_usd FROM spending_terms),
        coalesce(sum(spent) FILTER (WHERE run_id = %(run)s), 0),
        coalesce(sum(reserved) FILTER (WHERE run_id = %(run)s), 0),
        (SELECT month_limit_usd FROM spending_terms),
        coalesce(sum(spent) FILTER (WHERE of_month), 0),
        coalesce(sum(reserved) FILTER (WHERE of_month), 0)
    FROM amounts
"""

# Counted afresh from the ledger, so a call that is written off and then answered after all counts once.
TALLY = """
    INSERT INTO spending_tally (
        run_id, month, model, simulated,
        calls, unpriced_calls, input_tokens, output_tokens, cost_usd, counted_usd
    )
    SELECT %(run)s, date_trunc('month', sent_at, 'UTC'), vendor || ':' || model,
        (SELECT simulated FROM runs_run WHERE id = %(run)s),
        count(*), count(*) - count(cost_usd), sum(input_tokens + cache_read_tokens + cache_write_tokens),
        sum(output_tokens), coalesce(sum(cost_usd), 0), sum(counted_usd)
    FROM runs_call WHERE run_id = %(run)s AND outcome <> 'sent' GROUP BY 2, 3
    ON CONFLICT (run_id, month, model) DO UPDATE SET
        simulated = excluded.simulated, calls = excluded.calls, unpriced_calls = excluded.unpriced_calls,
        input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens,
        cost_usd = excluded.cost_usd, counted_usd = excluded.counted_usd
    WHERE (spending_tally.simulated, spending_tally.calls, spending_tally.input_tokens,
        spending_tally.output_tokens, spending_tally.counted_usd)
        <> (excluded.simulated, excluded.calls, excluded.input_tokens,
        excluded.output_tokens, excluded.counted_usd)
"""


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


def allowances(run: Run) -> dict[Limit, Allowance]:
    asked: dict[str, Any] = {
        "run": run.id,
        "agency": run.organisation_id,
        "month": this_month(),
        "simulated": run.simulated,
    }
    [standing] = prepared.execute(STANDING, asked)
    run_limit, run_spent, run_reserved, month_limit, month_spent, month_reserved = standing
    run_limit = max(RUN_LIMIT_USD if run_limit is None else run_limit, run.limit_usd or Decimal(0))
    month_limit = MONTH_LIMIT_USD if month_limit is None else month_limit
    return {
        Limit.RUN: Allowance(run_limit, run_spent, run_reserved),
        Limit.MONTH: Allowance(month_limit, month_spent, month_reserved),
    }


def lock_spending(organisation_id: UUID) -> None:
    """Until the transaction ends, nobody else reserves, changes a limit or begins to wait at one."""
    prepared.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"spend {organisation_id}"])


def make_room(run: Run, worst_usd: Decimal) -> None:
    """The call's row, which is its reservation, must be added in the same transaction."""
    if not worst_usd:
        return
    lock_spending(run.organisation_id)
    standing = allowances(run)
    for limit, allowance in standing.items():
        if worst_usd > allowance.left_usd:
            raise LimitReached(_explanation(limit, allowance, run.simulated), [limit])
    if any(worst_usd + allowance.reserved_usd > allowance.left_usd for allowance in standing.values()):
        raise NoRoomYet


def tally(run_id: UUID) -> None:
    prepared.execute(TALLY, {"run": run_id})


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
