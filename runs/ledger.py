"""The ledger of model calls: a row before each is sent, completed in a transaction of its own.

Each of the two is one SQL function, in the migrations, which also logs the event.
"""

from typing import Any
from uuid import UUID

from django.db.models import Q

from accounts import prepared
from accounts.tenancy import call_as_tenant
from providers.prices import cost_usd
from providers.types import Model, Reply, Request, Source, Usage
from runs.leases import Hold, LeaseLost, fenced
from runs.models import Call, Run
from runs.spending.limits import usual_terms, why_no_room
from runs.spending.worst_case import counted_usd, worst_case_usd


class KeysChanged(Exception):
    """Since the call began to wait for its turn. It must begin again, with the keys as they are now."""


class AnsweredMeanwhile(Exception):
    """A driver that had lost the run has handed in the reply, since the present one read the ledger."""


def open_call(
    hold: Hold, step: str, request: Request, request_hash: str, keys_mark: str | None = None
) -> int:
    """The row's id. Raises LimitReached or NoRoomYet if the spend limits do not hold its worst case."""
    reserved_usd = worst_case_usd(request)
    row = prepared.blank_row(Call) | {
        "run_id": hold.run_id,
        "step": step,
        "request_hash": request_hash,
        "vendor": request.model.vendor,
        "model": request.model.name,
        "reserved_usd": reserved_usd,
        **_charge(request.model, Usage.estimate(request)),
    }
    asked = (hold.fence, keys_mark, prepared.as_json(row), *usual_terms())
    match call_as_tenant(hold.organisation_id, "runs_open_call", *asked):
        case "lease lost":
            raise LeaseLost
        case "keys changed":
            raise KeysChanged
        case "answered":
            raise AnsweredMeanwhile
        case "no room":
            with fenced(hold) as run:
                raise why_no_room(run, reserved_usd)
        case call_id:
            return int(call_id)


def close_call(
    hold: Hold, call_id: int, model: Model, usage: Usage, *, simulated: bool, **outcome: Any
) -> None:
    """Not fenced: a reply that was paid for is kept, whoever drives the run by now."""
    changes = prepared.as_json(_charge(model, usage) | outcome)
    call_as_tenant(hold.organisation_id, "runs_close_call", hold.run_id, call_id, simulated, changes)


def write_off_calls_in_flight(run_id: UUID) -> None:
    """The caller holds the run's lock."""
    in_flight = "FROM runs_call WHERE run_id = %s AND outcome = 'sent' ORDER BY id"
    changes = prepared.as_json({"outcome": Call.Outcome.INTERRUPTED})
    prepared.execute(f"SELECT runs_close_call(run_id, id, false, %s) {in_flight}", [changes, run_id])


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
    return {**vars(usage), "cost_usd": price_usd, "counted_usd": counted_usd(model, usage, price_usd)}
