"""Putting a brief's newest version to the panel that heard an earlier one."""

from uuid import UUID

from accounts.actors import Actor
from accounts.errors import Refused
from briefs.actions import start_run
from debates.seats import Seat
from exports.reruns import RERUN_OF
from runs.actions import require_made_here, run_for
from runs.formats import offered_format
from runs.models import Run


def rerun(actor: Actor, run_id: UUID | str, *, idempotency_key: str = "") -> Run:
    """With the options, seats and models that the earlier run pinned, whatever has been saved since."""
    earlier = run_for(actor, run_id, to="control")
    require_made_here(earlier)
    chosen, pinned, version = offered_format(earlier.format), earlier.options, earlier.brief_version
    if version.number == version.brief.latest.number:
        raise Refused("This run read the brief's newest version. Change the brief first, or start a new run.")
    if strategy := pinned.get("strategy"):
        raise Refused(
            f"This campaign was built on a strategy. Rerun that ({strategy}), and build on the new one."
        )
    options = {option.name: pinned.get(option.name) for option in chosen.options} | {
        "roster": pinned.get("roster"),
        "models": pinned.get("models"),
        "profile": earlier.profile.get("name"),
        "own_seats": [Seat(**guest) for guest in pinned.get("guests", ())],
    }
    run = start_run(
        actor,
        version.brief_id,
        chosen.name,
        {RERUN_OF: earlier.id},
        idempotency_key=idempotency_key,
        complete=lambda _: options,
    )
    run.options[RERUN_OF] = str(earlier.id)
    run.save(update_fields=["options"])
    return run
