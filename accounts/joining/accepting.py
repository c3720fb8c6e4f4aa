"""Taking an invitation up. Its link adds a membership, and never opens an account that exists."""

from contextlib import suppress

from django.db import transaction
from django.db.models.functions import Now
from django.utils.crypto import constant_time_compare

from accounts.actors import Actor, record
from accounts.errors import Forbidden, NotFound, Refused
from accounts.joining.addresses import new_account
from accounts.joining.invitations import check_may_offer, invitations_with, mail_proof
from accounts.joining.models import Invitation
from accounts.models import Member, User
from accounts.tenancy import tenant
from accounts.tokens import agency_of, digest_of

SPENT = "This invitation was used already, was revoked or has expired. Ask whoever sent it for a new one."


def invitation_at(token: str) -> Invitation:
    """It holds only while its inviter could still make it."""
    with suppress(ValueError, Invitation.DoesNotExist, Forbidden), tenant(agency_of(token)):
        waiting = invitations_with("waiting").select_related("organisation", "client", "inviter__user")
        invitation = waiting.get(digest=digest_of(token), inviter__user__is_active=True)
        check_may_offer(Actor.of(invitation.inviter, "web"), invitation)
        return invitation
    raise NotFound(SPENT)


def accept(token: str, user: User) -> Member:
    invitation = invitation_at(token)
    if user.email != invitation.email:
        raise Forbidden(f"This invitation is for {invitation.email}, and you are signed in as {user.email}.")
    with tenant(invitation.organisation_id):
        if not invitations_with("waiting").filter(pk=invitation.pk).update(accepted_at=Now()):
            raise NotFound(SPENT)
        terms = {name: getattr(invitation, name) for name in ("role", "client_id", "only_clients")}
        member, is_new = Member.objects.get_or_create(user=user, defaults=terms)
        if not is_new:
            raise Refused("You belong to this agency already.")
        record(Actor.of(member, "web"), "invitation.accepted", invitation, role=member.role)
    return member


@transaction.atomic
def accept_as_newcomer(token: str, password: str, proof: str) -> Member:
    came_by_mail = constant_time_compare(proof, mail_proof(token))
    return accept(token, new_account(invitation_at(token).email, password, is_proved=came_by_mail))
