"""Share links: a published document for someone who has no account."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.models import Role
from accounts.tenancy import tenant
from accounts.tokens import agency_of, digest_of, new_token_in
from portal.models import ShareLink
from portal.publishing import publication_of
from portal.snapshots import Snapshot
from runs.actions import run_for

USUAL_DAYS = 14
MOST_DAYS = 90
LONGEST_NAME = 100
ONE_VISIT = timedelta(minutes=10)  # reloading within it adds nothing to the history


def links_on(actor: Actor, run_id: UUID | str) -> QuerySet[ShareLink]:
    """Newest first, for every version of the run."""
    links = ShareLink.objects.filter(publication__run=run_for(actor, run_id))
    return (
        links.select_related("author", "publication").defer("publication__snapshot").order_by("-created_at")
    )


def share(
    actor: Actor, run_id: UUID | str, site: str, name: str = "", days: int = USUAL_DAYS
) -> tuple[ShareLink, str]:
    """The link's address is returned this once: only its digest is stored."""
    run = run_for(actor, run_id, to="review", lock=True)
    if not 1 <= days <= MOST_DAYS:
        raise Refused(f"A link lasts from 1 to {MOST_DAYS} days.")
    if len(name := " ".join(name.split())) > LONGEST_NAME:
        raise Refused(f"Say who the link is for in at most {LONGEST_NAME} characters.")
    publication = publication_of(actor, run)
    if not (publication and publication.is_current):
        raise Refused("Only a published document can be shared. Publish the present version first.")
    token = new_token_in(actor.organisation_id)
    link = ShareLink.objects.create(
        publication=publication,
        name=name,
        digest=digest_of(token),
        author_id=actor.user_id,
        expires_at=timezone.now() + timedelta(days=days),
    )
    record(actor, "share_link.created", link, run=run.id, expires_at=link.expires_at)
    return link, site + reverse("shared", args=[token])


def revoke(actor: Actor, run_id: UUID | str, link_id: UUID) -> None:
    run = run_for(actor, run_id, to="review")
    if not (link := links_on(actor, run_id).filter(pk=link_id).first()):
        raise NotFound("This run has no such link.")
    if not ShareLink.objects.filter(pk=link.pk, revoked_at=None).update(revoked_at=Now()):
        raise Refused("This link is revoked already.")
    record(actor, "share_link.revoked", link, run=run.id)


def link_at(token: str) -> ShareLink | None:
    """Whatever its state."""
    with suppress(ValueError), tenant(agency_of(token)):
        return ShareLink.objects.select_related("publication").filter(digest=digest_of(token)).first()
    return None


def open_link(link: ShareLink) -> Snapshot | None:
    """None unless it is active. Its holder is unknown, so the history names the person who made it."""
    if link.state != "active":
        return None
    with tenant(link.organisation_id):
        if_new_visit = ShareLink.objects.filter(pk=link.pk).exclude(opened_at__gt=timezone.now() - ONE_VISIT)
        if if_new_visit.update(opens=F("opens") + 1, opened_at=Now()):
            holder = Actor(link.organisation_id, 0, link.author_id, Role.CLIENT, None, "link")
            record(holder, "share_link.opened", link, run=link.publication.run_id, by="whoever holds it")
    return Snapshot.model_validate_json(link.publication.snapshot)
