"""Starting a run with what the agency has saved. The run takes a copy, so later changes never reach it."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID

from accounts.actors import Actor
from accounts.errors import Refused
from briefs.actions import start_run
from debates.formats import Debate
from debates.rosters.actions import roster_named, rosters_for, seats_for
from debates.rosters.models import SavedRoster
from runs.formats import format_named
from runs.models import Run


def start_seated_run(
    actor: Actor,
    brief_id: UUID | str,
    format_name: str,
    asked: Mapping[str, Any],
    *,
    idempotency_key: str = "",
) -> Run:
    """`asked` holds the format's options, and may hold `roster`, `models` and `saved_roster`."""
    complete = partial(_with_saved, actor, format_name)
    return start_run(actor, brief_id, format_name, asked, idempotency_key=idempotency_key, complete=complete)


def saved_roster(actor: Actor, format_name: str, name: str | None) -> SavedRoster | None:
    """With no name it is the agency's default for the format, and with an empty one it is none."""
    if name is None:
        return rosters_for(actor).filter(format=format_name, is_default=True).first()
    roster = roster_named(actor, name) if name else None
    if roster and roster.format != format_name:
        raise Refused(f"The roster “{roster.name}” is for the {roster.format} format, not for {format_name}.")
    return roster


def _with_saved(actor: Actor, format_name: str, asked: dict[str, Any]) -> dict[str, Any]:
    """What is asked for now overrides the saved roster, which overrides a seat's own model."""
    chosen, options = format_named(format_name), dict(asked)
    saved = saved_roster(actor, format_name, options.pop("saved_roster", None))
    if not isinstance(chosen, Debate):
        return options
    own = list(seats_for(actor))
    own_seats, roster = [each.seat for each in own], options.get("roster")
    models = {each.key: each.model for each in own if each.model}
    if saved:
        roster = saved.seats if roster is None else roster
        models |= saved.seat_models
    seated = chosen.seating.seated(roster, own_seats)
    models = {seat: model for seat, model in models.items() if seat in seated} | (options.get("models") or {})
    return options | {"roster": roster, "models": models, "own_seats": own_seats}
