"""Inviting people to an agency, and taking an invitation back."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.actors import Actor, record
from accounts.agencies import client_for
from accounts.errors import Forbidden, NotFound, Refused
from accounts.joining.addresses import tidy_address
from accounts.joining.mail import mail
from accounts.joining.models import Invitation
from accounts.models import Member, Role
from accounts.people.members import LIMITABLE_ROLES
from accounts.tokens import digest_of, new_token_in

LIFETIME = timedelta(days=7)  # outlasts a week away
MOST_IN_A_DAY = 200  # a large agency's whole staff, and too few to be worth a spammer's while
STATUSES = ("waiting", "accepted", "revoked", "expired")
STATUS = Case(
    When(accepted_at__isnull=False, then=Value("accepted")),
    When(revoked_at__isnull=False, then=Value("revoked")),
    When(expires_at__lte=Now(), then=Value("expired")),
    default=Value("waiting"),
)


def invitations_with(status: str | None = None) -> QuerySet[Invitation]:
    found = Invitation.objects.annotate(status=STATUS)
    return found.filter(status=status) if status else found


def invitations_for(actor: Actor, status: str | None = None) -> QuerySet[Invitation]:
    actor.require("manage")
    return invitations_with(status).select_related("client", "inviter__user").order_by("-created_at")


def invitation_for(actor: Actor, invitation_id: UUID) -> Invitation:
    if invitation := invitations_for(actor).filter(pk=invitation_id).first():
        return invitation
    raise NotFound(f"There is no invitation {invitation_id}.")


def invite(
    actor: Actor,
    email: str,
    role: str,
    *,
    site: str,
    client_id: UUID | None = None,
    only_clients: Sequence[UUID] | None = None,
) -> tuple[Invitation, str]:
    """Also its link under `site`, which cannot be had again. It replaces any that waits for that address."""
    actor.require("manage")
    token = new_token_in(actor.organisation_id)
    invitation = Invitation(
        email=tidy_address(email),
        role=role,
        client=client_for(actor, client_id) if client_id else None,
        only_clients=None if only_clients is None else [client_for(actor, pk).id for pk in {*only_clients}],
        inviter_id=actor.member_id,
        digest=digest_of(token),
        expires_at=timezone.now() + LIFETIME,
    )
    check_may_offer(actor, invitation)
    _check_terms(invitation)
    for earlier in invitations_for(actor, "waiting").filter(email=invitation.email):
        revoke(actor, earlier.id)
    invitation.save()
    record(actor, "invitation.sent", invitation, role=role, client=client_id, only=invitation.only_clients)

    link = site + reverse("invitation", args=[token])
    subject = f"Join {invitation.organisation.name} on Obelus"
    context = {"invitation": invitation, "link": f"{link}?proof={mail_proof(token)}"}
    transaction.on_commit(partial(mail, invitation.email, subject, "invitation", **context))
    return invitation_for(actor, invitation.id), link


def revoke(actor: Actor, invitation_id: UUID) -> None:
    invitation = invitation_for(actor, invitation_id)
    check_may_offer(actor, invitation)
    if not invitations_with("waiting").filter(pk=invitation_id).update(revoked_at=Now()):
        raise Refused("This invitation was accepted or revoked already, or has expired.")
    record(actor, "invitation.revoked", invitation)


def mail_proof(token: str) -> str:
    """Only the mailed link has it, so it shows that the visitor reads that mailbox."""
    return salted_hmac("invitation by mail", token, algorithm="sha256").hexdigest()[:32]


def check_may_offer(actor: Actor, invitation: Invitation) -> None:
    """Nobody hands out more than they hold."""
    actor.require("manage")
    if invitation.role == Role.OWNER and actor.role != Role.OWNER:
        raise Forbidden("Only an owner may invite an owner, or revoke that invitation.")


def _check_terms(invitation: Invitation) -> None:
    role = invitation.role
    if role not in Role.values:
        raise Refused(f"There is no role {role!r}. Choose from: {', '.join(Role.values)}.")
    if role == Role.CLIENT and not invitation.client:
        raise Refused("Say which client this person belongs to.")
    if role != Role.CLIENT and invitation.client:
        raise Refused("Only a client's user belongs to a client. Staff can be limited to certain clients.")
    if invitation.only_clients is not None and role not in LIMITABLE_ROLES:
        raise Refused("Only a member or a viewer can be limited to certain clients.")
    if invitation.only_clients == []:
        raise Refused("Name at least one client, or leave the limit out.")
    if Member.objects.filter(user__email=invitation.email).exists():
        raise Refused(f"{invitation.email} belongs to this agency already.")
    if Invitation.objects.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_IN_A_DAY:
        raise Refused(f"An agency can send {MOST_IN_A_DAY} invitations a day. Try again tomorrow.")
