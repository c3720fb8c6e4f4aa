"""Putting approved work before its client, and taking it back. Called inside the agency's tenant."""

from datetime import date
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from accounts.actors import Actor, record
from accounts.errors import Refused
from accounts.inbox.telling import tell_client
from departments.clearances import clearances_given
from exports.editions import Edition, edition_of
from portal.models import Publication
from portal.selecting import snapshot_of
from portal.snapshots import Snapshot
from reviews.approvals import approval_in_force, version_of
from runs.actions import run_for
from runs.formats import format_of
from runs.models import Run

NO_CLIENT = "This run names no client, so there is nobody to show it to."


def publications_for(actor: Actor) -> QuerySet[Publication]:
    """Newest first, without their snapshots."""
    actor.require("read")
    rows = Publication.objects.defer("snapshot").select_related("author", "client")
    return rows.prefetch_related("decisions__author").order_by("-created_at")


def publication_of(actor: Actor, run: Run) -> Publication | None:
    """The one in the client's portal, though it may be outdated."""
    return publications_for(actor).filter(run=run, withdrawn_at=None).first()


def preview(actor: Actor, run_id: UUID | str) -> Snapshot:
    """What publishing the present version would show."""
    edition = edition_of(actor, run_id)
    return snapshot_of(edition, edition.run.organisation.name)


def obstacle_to_publishing(edition: Edition) -> str | None:
    if edition.run.client_id is None:
        return NO_CLIENT
    if edition.document is None or not approval_in_force(edition):
        return "This version is not approved for publication. An admin or an owner must approve it first."
    return None


def publish(actor: Actor, run_id: UUID | str, version: str) -> Publication:
    """`version` is the one that the actor read. The run's lock keeps any change out until this commits."""
    run = run_for(actor, run_id, to="review", lock=True)
    edition = edition_of(actor, run_id)
    if (why := obstacle_to_publishing(edition)) or run.client_id is None:
        raise Refused(why)
    if version != version_of(edition):
        raise Refused("That is not the present version. Read it again before you publish it.")
    if (earlier := publication_of(actor, run)) and earlier.is_current and earlier.version == version:
        raise Refused("This version is already published.")
    _take_down(run)
    agency, brief = run.organisation.name, run.brief_version.brief
    publication = Publication.objects.create(
        run=run,
        client_id=run.client_id,
        author_id=actor.user_id,
        number=Publication.objects.filter(run=run).count() + 1,
        version=version,
        # A title that staff gave is for the agency's own use.
        name=format_of(run.format).title + f": {brief.title}" * brief.from_client,
        snapshot=snapshot_of(edition, agency).model_dump_json(),
        good_until=_first_expiry(run),
    )
    record(actor, "run.published", run, version=version, publication=publication.id)
    subject = f"{agency} has work for you to read. {publication.name}"
    tell_client(run.organisation_id, publication.client_id, subject, portal_path(publication))
    return publication


def withdraw(actor: Actor, run_id: UUID | str) -> None:
    run = run_for(actor, run_id, to="review", lock=True)
    if not _take_down(run):
        raise Refused("This run is not published, so there is nothing to withdraw.")
    record(actor, "run.withdrawn", run)


def portal_path(publication: Publication) -> str:
    return f"/portal/documents/{publication.id}/"


def staff_path(run_id: UUID) -> str:
    return f"/runs/{run_id}/client/"


def _take_down(run: Run) -> int:
    return Publication.objects.filter(run=run, withdrawn_at=None).update(withdrawn_at=Now())


def _first_expiry(run: Run) -> date | None:
    return min(filter(None, (given.expires_on for given in clearances_given(run).values())), default=None)
