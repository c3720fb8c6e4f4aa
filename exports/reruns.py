"""Finding the earlier run that a run is compared with."""

from uuid import UUID

from accounts.actors import Actor
from accounts.errors import NotFound, Refused
from exports.comparing import Comparison, compare
from exports.editions import edition_of
from runs.models import Run

RERUN_OF = "rerun_of"  # among a run's options


def run_before(run: Run) -> Run | None:
    """The one that it reran, or else the latest in its format that delivered on an earlier version."""
    version = run.brief_version
    if version.number == 1:
        return None
    earlier = Run.objects.filter(
        format=run.format,
        brief_version__brief=version.brief_id,
        brief_version__number__lt=version.number,
        deliverable__isnull=False,
    ).defer("prompts")
    named = earlier.filter(pk=run.options[RERUN_OF]).first() if RERUN_OF in run.options else None
    return named or earlier.order_by("-created_at").first()


def comparison_of(actor: Actor, run_id: UUID | str, against: UUID | str | None = None) -> Comparison:
    after = edition_of(actor, run_id)
    if not against and not (against := getattr(run_before(after.run), "id", None)):
        raise NotFound("No run in this format delivered on an earlier version of the brief.")
    before = edition_of(actor, against)
    if len({(side.run.format, side.run.brief_version.brief_id) for side in (before, after)}) > 1:
        raise Refused("Only runs of one brief in one format can be compared.")
    return compare(before, after)
