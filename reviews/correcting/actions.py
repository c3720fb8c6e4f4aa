"""What a person can do with a deliverable's words. Each is called inside the actor's tenant."""

from uuid import UUID

from pydantic_core import to_json

from accounts.actors import Actor, record
from accounts.errors import Refused
from accounts.inbox.telling import tell_staff
from accounts.models import User
from briefs.reading import tidy_remark
from exports.editions import Edition, edition_of
from exports.models import Deliverable, Revision
from reviews.approvals import approval_in_force
from reviews.correcting.campaigns import CampaignPassages
from reviews.correcting.passages import DebatePassages, Passages
from reviews.correcting.revisions import latest_number
from runs.actions import run_for
from runs.events import emit
from runs.models import Run, Status

LONGEST_PASSAGE = 10_000  # characters: more than any one step of a run may write


def passages_of(edition: Edition) -> Passages:
    return CampaignPassages(edition) if edition.run.format == "campaign" else DebatePassages(edition)


def correct_passage(actor: Actor, run_id: UUID | str, key: str, *, text: str, revision: int) -> Revision:
    """`revision` is the one that the actor read."""
    run = run_for(actor, run_id, to="write", lock=True)
    if why := obstacle_to_correction(run):
        raise Refused(why)
    edition = edition_of(actor, run_id)
    passages = passages_of(edition)
    passage = passages.named(key)
    if revision != (latest := latest_number(run)):
        raise Refused(
            f"You edited revision {revision}, and the latest is {latest}. "
            "Check your words against the passage as it is now, and save again."
        )
    was_approved = approval_in_force(edition)
    typed = tidy_remark(text, "The passage", LONGEST_PASSAGE)
    corrected = passages.correct(passage, typed, User.objects.get(pk=actor.user_id))
    deliverable = Deliverable.objects.create(
        run=run, document=corrected.document.model_dump_json(), result=to_json(corrected.result).decode()
    )
    made = Revision.objects.create(
        run=run,
        number=latest + 1,
        deliverable=deliverable,
        section=passage.section,
        before=edition.sheet.spell(passage.prose),
        after=corrected.after,
        author_id=actor.user_id,
    )
    record(actor, "run.corrected", run, revision=made.number, passage=key)
    emit(run.id, "corrected", revision=made.number)
    if was_approved:
        subject = f"Corrected since its approval: {run.brief_version.brief.title}"
        tell_staff(actor, "review", subject, f"/runs/{run.id}/revisions/", run.client_id)
    return made


def obstacle_to_correction(run: Run) -> str | None:
    """A resume would deliver afresh, over the correction; and a follow-up mints ids of its own."""
    if run.status == Status.DONE:
        return None
    return f"This run is {run.status}. Let it finish before you correct it."
