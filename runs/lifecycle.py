"""Every change of a run's status. Callers hold the run's row lock."""

import logging
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from runs import leases
from runs.events import emit
from runs.ledger import write_off_calls_in_flight
from runs.models import Event, Limit, Run, Status
from runs.spending.limits import has_moved, tell_admins, wake_next_month

CHANGED_WITH_STATUS = (
    "status", "error", "question", "asks_for", "sitting", "seconds", "working_since", "concluded",
)  # fmt: skip

logger = logging.getLogger(__name__)

concluded = Signal()  # sent with `run`, in the transaction in which it is done; not again for a follow-up


def enqueue(run: Run, *, reserved: bool) -> None:
    leases.offer(run, reserved=reserved)
    _become(run, Status.QUEUED)


def take_up(run: Run, now: datetime) -> None:
    write_off_calls_in_flight(run.id)
    _stop_clock(run)
    run.working_since = now
    _become(run, Status.RUNNING)


def end(
    run: Run, status: Status, *, error: str = "", question: str = "", asks_for: Sequence[str] = ()
) -> None:
    leases.withdraw(run)
    write_off_calls_in_flight(run.id)
    _stop_clock(run)
    if limit := next((limit for limit in Limit if limit in asks_for), None):
        if has_moved(run, question, limit):
            enqueue(run, reserved=False)
            return
        tell_admins(run, question, limit)
        if limit == Limit.MONTH:
            wake_next_month(run.organisation_id)
    if run.concluded and status != Status.DONE:  # a follow-up that goes wrong cannot undo what was delivered
        reason = error or question or "It was stopped."
        emit(run.id, "unanswered", remark=run.remarks.latest("pk").pk, reason=reason)
        status, error, question, asks_for = Status.DONE, "", "", ()
    was_concluded, run.concluded = run.concluded, status == Status.DONE
    _become(run, status, error, question, asks_for)
    if run.concluded and not was_concluded:
        concluded.send(Run, run=run)


def _stop_clock(run: Run) -> None:
    # Up to the last sign of life rather than to now: the driver may have died long ago.
    if run.working_since:
        last_sign = (
            Event.objects.filter(run=run).exclude(kind="call", data__outcome="interrupted").latest("seq")
        )
        run.seconds += max(0, (last_sign.time - run.working_since).total_seconds())
        run.working_since = None


def _become(
    run: Run, status: Status, error: str = "", question: str = "", asks_for: Sequence[str] = ()
) -> None:
    run.status, run.error, run.question, run.asks_for = status, error, question, list(asks_for)
    run.save(update_fields=CHANGED_WITH_STATUS)
    emit(run.id, "status", status=status, error=error, question=question, simulated=run.simulated)
    ids = {"run_id": run.id, "agency_id": run.organisation_id}
    transaction.on_commit(partial(logger.info, "The %s run is %s.", run.format, status, extra=ids))
