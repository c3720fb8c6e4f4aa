"""Telling people that something waits for them. If the caller's work is undone, nobody is told."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.text import Truncator
from django_q.tasks import async_task

from accounts.actors import PERMISSIONS, Actor, Permission
from accounts.inbox.mailing import TASK
from accounts.inbox.models import LONGEST_SUBJECT, Message
from accounts.joining.mail import has_mail
from accounts.models import Member, Role
from accounts.tenancy import tenant


def tell_staff(
    source: Actor | UUID, permission: Permission, subject: str, path: str, client_id: UUID | None = None
) -> None:
    """`source` is an agency's id, or the actor who caused this and so need not be told."""
    with tenant(source.organisation_id if isinstance(source, Actor) else source):
        staff = staff_who_may(permission, client_id)
        _tell(
            staff.exclude(pk=source.member_id) if isinstance(source, Actor) else staff,
            subject,
            path,
            client_id,
        )


def tell_client(organisation_id: UUID, client_id: UUID, subject: str, path: str) -> None:
    with tenant(organisation_id):
        users = Member.objects.filter(role=Role.CLIENT, client_id=client_id, user__is_active=True)
        _tell(users, subject, path, client_id)


def tell_member(
    organisation_id: UUID, user_id: UUID, subject: str, path: str, client_id: UUID | None
) -> None:
    with tenant(organisation_id):
        _tell(staff_who_may("read", client_id).filter(user_id=user_id), subject, path, client_id)


def staff_who_may(permission: Permission, client_id: UUID | None) -> QuerySet[Member]:
    """Someone who is limited to certain clients has no part in any other work."""
    roles = [role for role, allowed in PERMISSIONS.items() if permission in allowed and role != Role.CLIENT]
    concerned = Q(only_clients=None) | (Q(only_clients__contains=[client_id]) if client_id else Q())
    return Member.objects.filter(concerned, role__in=roles, user__is_active=True)


def _tell(members: QuerySet[Member], subject: str, path: str, client_id: UUID | None) -> None:
    one_line = Truncator(" ".join(subject.split())).chars(LONGEST_SUBJECT)  # it becomes a mail's header
    for member in members:
        message = Message.objects.create(
            member=member, client_id=client_id, for_client=member.client_id, subject=one_line, path=path
        )
        if has_mail():  # or the subject, which names a brief, would be printed in the log
            async_task(TASK, str(member.organisation_id), message.pk)  # committed with it, so never lost
