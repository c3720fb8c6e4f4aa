"""Approving one exact version of a deliverable for publication. Called inside the agency's tenant."""

from hashlib import sha256
from uuid import UUID

from pydantic_core import to_json

from accounts.actors import Actor, record
from accounts.errors import Forbidden, Refused
from accounts.inbox.telling import staff_who_may, tell_member
from exports.editions import Edition, edition_of
from exports.models import Revision
from reviews.acts import newest_acts
from reviews.models import Approval
from runs.actions import run_for
from runs.events import emit
from runs.models import Run

VERSION_LENGTH = 16  # 64 bits, to tell apart the versions of one run


def version_of(edition: Edition) -> str:
    """Of its words and of all that people have done to it, so that undoing a change revives no approval."""
    run = edition.run
    whole = [run.id, newest_acts(run), edition.document, edition.result, dict(edition.changes)]
    return sha256(to_json(whole)).hexdigest()[:VERSION_LENGTH]


def approval_in_force(edition: Edition) -> Approval | None:
    approvals = Approval.objects.filter(run=edition.run).select_related("author")
    return approvals.filter(version=version_of(edition)).first() if approvals.exists() else None


def approve(actor: Actor, run_id: UUID | str, version: str) -> Approval:
    """`version` is the one that the actor read. The run's lock keeps any change out until this commits."""
    run = run_for(actor, run_id, to="review", lock=True)
    edition = edition_of(actor, run_id)
    if why := obstacle_to_approval(edition):
        raise Refused(why)
    if version != version_of(edition):
        raise Refused(
            "That is not the present version: the work has changed since you read it, or you read a what-if. "
            "Read it again before you approve it."
        )
    if earlier := approval_in_force(edition):
        raise Refused(f"{earlier.author.email} has already approved this version.")
    if why := conflict_of_interest(actor, run):
        raise Forbidden(why)
    approval = Approval.objects.create(run=run, version=version, author_id=actor.user_id)
    record(actor, "run.approved", run, version=version)
    emit(run.id, "approved", version=version)
    if run.started_by_id != actor.user_id:
        subject = f"Approved for publication: {run.brief_version.brief.title}"
        tell_member(
            run.organisation_id, run.started_by_id, subject, f"/runs/{run.id}/revisions/", run.client_id
        )
    return approval


def obstacle_to_approval(edition: Edition) -> str | None:
    run = edition.run
    if edition.changes:
        return "A what-if cannot be approved. Put its values in the brief, and run that."
    if not run.concluded or edition.document is None:
        return f"This run is {run.status}. Only a finished run can be approved."
    if run.format == "campaign" and (standing := edition.result["standing"]) != "approved":
        what = "Close its findings" if standing == "held" else "Sign its conditions off"
        return f"This package is {standing}, so it cannot be approved. {what} first."
    return None


def conflict_of_interest(actor: Actor, run: Run) -> str | None:
    """Where every admin had a hand in it, only the last to touch it is barred, or none could approve."""
    hands = [run.started_by_id, *Revision.objects.filter(run=run).values_list("author_id", flat=True)]
    reviewers = staff_who_may("review", run.client_id).values_list("user_id", flat=True)
    others = set(reviewers) - {actor.user_id}
    if actor.user_id not in hands or not others:
        return None
    if others <= set(hands) and [hand for hand in hands if hand in {*others, actor.user_id}][-1] in others:
        return None
    did = "started" if actor.user_id == run.started_by_id else "edited"
    return f"You {did} this work, so another admin or owner must approve it."
