"""What a client says about published work, and what staff do with it. Called in the actor's tenant."""

from decimal import Decimal
from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.text import Truncator

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.inbox.telling import tell_client, tell_staff
from briefs.reading import tidy_remark
from portal.models import Comment, Confirmation, Decision, Publication
from portal.publishing import portal_path, publication_of, staff_path
from portal.reading import publication_for, require_current, snapshot_in
from provenance.facts import LONGEST_TEXT, record_finding
from provenance.models import Fact
from provenance.rows import load_sheet
from provenance.values import read_value
from runs.actions import run_for

LONGEST_COMMENT = 4_000  # a page and a half
LONGEST_SOURCE = 300  # it becomes part of a fact's source, beside who gave it


def comments_on(run_id: UUID) -> QuerySet[Comment]:
    """Oldest first. One conversation runs through all its versions."""
    rows = Comment.objects.filter(publication__run_id=run_id).select_related("author", "publication")
    return rows.defer("publication__snapshot").order_by("pk")


def confirmations_on(run_id: UUID) -> QuerySet[Confirmation]:
    return Confirmation.objects.filter(publication__run_id=run_id).select_related("author").order_by("pk")


def comment(actor: Actor, publication_id: UUID, text: str) -> Comment:
    publication = publication_for(actor, publication_id)
    said = _add_comment(actor, publication, text)
    _tell_staff(actor, publication, "commented")
    return said


def reply(actor: Actor, run_id: UUID | str, text: str) -> Comment:
    if not (publication := publication_of(actor, run_for(actor, run_id, to="write"))):
        raise Refused("This run is not published, so its client could not read a reply.")
    said = _add_comment(actor, publication, text)
    subject = f"{publication.organisation.name} has written to you. {publication.name}"
    tell_client(actor.organisation_id, publication.client_id, subject, portal_path(publication))
    return said


def decide(actor: Actor, publication_id: UUID, outcome: str, text: str = "") -> Decision:
    """Under the publication's lock, so that it cannot be outdated, or decided by a colleague, meanwhile."""
    publication = publication_for(actor, publication_id, lock=True)
    require_current(publication)
    if outcome not in Decision.Outcome.values:
        raise Refused("Either approve this version, or ask for changes.")
    if (earlier := publication.decision) and earlier.outcome == Decision.Outcome.APPROVED:
        raise Refused(f"{earlier.author.email} has already approved this version. You can still comment.")
    approves = outcome == Decision.Outcome.APPROVED
    if not (approves or text.strip()):
        raise Refused("Say what should change.")
    decision = Decision.objects.create(
        **_about(actor, publication),
        outcome=outcome,
        text=text.strip() and tidy_remark(text, "The note", LONGEST_COMMENT),
    )
    action = "publication.approved" if approves else "publication.changes_requested"
    record(actor, action, publication, run=publication.run_id, version=publication.version)
    _tell_staff(actor, publication, "approved the work" if approves else "asked for changes")
    return decision


def confirm(actor: Actor, publication_id: UUID, ref: str, value: str = "", source: str = "") -> Confirmation:
    """With no `value`, the assumed one is right."""
    publication = publication_for(actor, publication_id)
    snapshot = snapshot_in(publication)
    card, sheet = snapshot.assumption(ref), snapshot.edition.sheet
    figure = sheet.figures[ref]
    assumed = cast(Decimal, figure.value)  # only a formula can have none
    confirmation = Confirmation.objects.create(
        **_about(actor, publication),
        ref=ref,
        statement=sheet.spell(card.statement),
        assumed=assumed,
        value=read_value(figure, value) if value.strip() else assumed,
        unit=figure.unit,
        source=source.strip() and tidy_remark(source, "How you know", LONGEST_SOURCE),
    )
    record(actor, "publication.assumption_answered", publication, run=publication.run_id, entry=ref)
    _tell_staff(actor, publication, f"{'confirmed' if confirmation.agrees else 'corrected'} assumption {ref}")
    return confirmation


def adopt(actor: Actor, run_id: UUID | str, confirmation_id: int) -> Fact:
    """It becomes a fact of that client, from which their later runs start."""
    run = run_for(actor, run_id, to="write")
    if not (given := confirmations_on(run.id).filter(pk=confirmation_id).first()):
        raise NotFound(f"This run has no confirmation {confirmation_id}.")
    if not Confirmation.objects.filter(pk=given.pk, adopted_at=None).update(adopted_at=Now()):
        raise Refused("This value has already been adopted.")
    entry = load_sheet(run.id).entries[given.ref]
    holds = given.agrees or entry.low <= given.value <= entry.high
    evidence = Truncator(f"Given in the portal by {given.author.email}. {given.source}").chars(LONGEST_TEXT)
    kind = Fact.Kind.CONFIRMED if holds else Fact.Kind.REFUTED
    return record_finding(actor, run.id, given.ref, kind, None if given.agrees else given.value, evidence)


def _add_comment(actor: Actor, publication: Publication, text: str) -> Comment:
    text, from_agency = tidy_remark(text, "The comment", LONGEST_COMMENT), actor.client_id is None
    said = Comment.objects.create(**_about(actor, publication), from_agency=from_agency, text=text)
    record(actor, "publication.commented", publication, run=publication.run_id)
    return said


def _about(actor: Actor, publication: Publication) -> dict[str, object]:
    return {"publication": publication, "client_id": publication.client_id, "author_id": actor.user_id}


def _tell_staff(actor: Actor, publication: Publication, did: str) -> None:
    subject = f"{publication.client.name} {did}. {publication.name}"
    tell_staff(actor, "write", subject, staff_path(publication.run_id), publication.client_id)
