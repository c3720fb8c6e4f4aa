"""The ledger of model calls: a row before each is sent, completed in a transaction of its own."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import Q

from accounts import prepared
from providers.prices import cost_usd
from providers.types import Model, Reply, Request, Source, Usage
from runs.events import emit
from runs.models import Call, Run
from runs.spending.limits import make_room, tally
from runs.spending.worst_case import counted_usd, worst_case_usd

TOLD_OF_A_CALL = ("step", "model", "outcome", "error", "seconds", "cost_usd")
SO_FAR = """
    SELECT CASE WHEN count(*) = count(cost_usd) THEN sum(cost_usd) END,
        (SELECT simulated FROM runs_run WHERE id = %(run)s)
    FROM runs_call WHERE run_id = %(run)s
"""


def open_call(run: Run, step: str, request: Request, request_hash: str) -> Call:
    """Raises LimitReached or NoRoomYet if the spend limits do not hold its worst case."""
    reserved_usd, charge = worst_case_usd(request), _charge(request.model, Usage.estimate(request))
    make_room(run, reserved_usd)
    emit(run.id, "sent", step=step, model=request.model.name)
    return prepared.insert(
        Call,
        run_id=run.id,
        sitting=run.sitting,
        step=step,
        request_hash=request_hash,
        vendor=request.model.vendor,
        model=request.model.name,
        reserved_usd=reserved_usd,
        **charge,
    )


def close_call(call: Call, model: Model, usage: Usage, *, simulated: bool, **outcome: Any) -> None:
    # Not fenced: a reply that was paid for is kept, whoever drives the run by now.
    # The first statement takes the run's lock.
    prepared.execute(
        "UPDATE runs_run SET simulated = simulated OR %s WHERE id = %s", [simulated, call.run_id]
    )
    changes = _charge(model, usage) | outcome
    prepared.update(call, **changes)
    tally(call.run_id)
    _announce(call, changes)


def write_off_calls_in_flight(run_id: UUID) -> None:
    for call in Call.objects.filter(run_id=run_id, outcome=Call.Outcome.SENT):
        Call.objects.filter(pk=call.pk).update(outcome=Call.Outcome.INTERRUPTED)
        tally(run_id)
        _announce(call, {"outcome": Call.Outcome.INTERRUPTED})


def reject_replies(run: Run, step: str, reason: str) -> None:
    run.calls.filter(step=step, outcome=Call.Outcome.ANSWERED).update(
        outcome=Call.Outcome.REJECTED, error=reason
    )


def replies_in_hand(run: Run) -> dict[str, Reply]:
    """What need not be bought again, by the hash of its request."""
    usable = Q(outcome=Call.Outcome.ANSWERED) | Q(outcome=Call.Outcome.REJECTED, sitting=run.sitting)
    return {
        call.request_hash: Reply(
            call.reply,
            call.stop,  # type: ignore[arg-type]
            Usage(),
            run.simulated,
            tuple(Source(**source) for source in call.sources),
        )
        for call in run.calls.filter(usable).order_by("-pk")  # so that the first answer to a request wins
    }


def _charge(model: Model, usage: Usage) -> dict[str, Any]:
    price_usd = cost_usd(model, usage)
    return {**asdict(usage), "cost_usd": price_usd, "counted_usd": counted_usd(model, usage, price_usd)}


def _announce(call: Call, changes: dict[str, Any]) -> None:
    [(run_cost_usd, simulated)] = prepared.execute(SO_FAR, {"run": call.run_id})
    told = {field: changes.get(field, getattr(call, field)) for field in TOLD_OF_A_CALL}
    emit(call.run_id, "call", **told, run_cost_usd=run_cost_usd, simulated=simulated)
