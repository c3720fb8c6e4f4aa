"""Who is acting, and what each role may do. Web, API, socket and command line share this one table."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.db.models import Model

from accounts import prepared
from accounts.errors import Forbidden, Refused
from accounts.models import AuditEntry, Client, Member, Role, User
from accounts.tenancy import across_agencies, tenant

Door = Literal["web", "api", "cli", "portal", "link", "operator"]
Permission = Literal["read", "write", "control", "review", "manage", "portal"]

PERMISSIONS: dict[str, frozenset[Permission]] = {
    Role.OWNER: frozenset({"read", "write", "control", "review", "manage"}),
    Role.ADMIN: frozenset({"read", "write", "control", "review", "manage"}),
    Role.MEMBER: frozenset({"read", "write", "control"}),
    Role.VIEWER: frozenset({"read"}),
    Role.CLIENT: frozenset({"portal"}),
}
WORDING: dict[Permission, str] = {
    "read": "read the agency's briefs and runs",
    "write": "add or change the agency's briefs, clients or rosters",
    "control": "start, stop or answer runs",
    "review": "decide reviews, approve or publish",
    "manage": "manage the agency",
    "portal": "use the client portal",
}


@dataclass(frozen=True)
class Actor:
    organisation_id: UUID
    member_id: int
    user_id: UUID
    role: str
    client_id: UUID | None
    door: Door
    scopes: frozenset[str] | None = None  # of an API key, which may allow less than its member's role
    key_id: UUID | None = None
    key_name: str = ""
    only_clients: frozenset[UUID] | None = None  # of staff who may not see every client

    @classmethod
    def of(cls, member: Member, door: Door) -> "Actor":
        who = (member.organisation_id, member.pk, member.user_id, member.role, member.client_id)
        limit = None if member.only_clients is None else frozenset(member.only_clients)
        return cls(*who, door, only_clients=limit)

    @property
    def permissions(self) -> frozenset[Permission]:
        return frozenset(
            each for each in PERMISSIONS[self.role] if self.scopes is None or each in self.scopes
        )

    def tenant(self) -> AbstractContextManager[None]:
        return tenant(self.organisation_id, self.client_id, self.only_clients)

    def may(self, permission: Permission) -> bool:
        return permission in self.permissions

    def require(self, permission: Permission) -> None:
        if permission not in PERMISSIONS[self.role]:
            raise Forbidden(f"The {self.role} role may not {WORDING[permission]}.")
        if not self.may(permission):
            raise Forbidden(f"This key lacks the scope {permission!r}, so it may not {WORDING[permission]}.")

    def require_own(self, client: Client | None) -> None:
        """Someone who is limited to certain clients could not see what they added for any other, or none."""
        if self.only_clients is not None and (client is None or client.id not in self.only_clients):
            names = ", ".join(Client.objects.order_by("name").values_list("name", flat=True))
            raise Refused(f"You work on certain clients only, so name one of them: {names}.")


def require_unchanged(actor: Actor) -> None:
    """For a door that stays open, whose actor may since have been removed or given other terms."""
    active = "WHERE id = %s AND (SELECT is_active FROM accounts_user WHERE accounts_user.id = user_id)"
    members = prepared.select(Member, active, [actor.member_id])
    now = Actor.of(members[0], actor.door) if members else None
    if not now or (now.role, now.only_clients) != (actor.role, actor.only_clients):
        raise Forbidden("Your place in this agency has changed.")


def memberships_of(user: User) -> list[Member]:
    """Oldest first, each with its organisation."""
    with across_agencies():
        return list(Member.objects.filter(user=user).select_related("organisation").order_by("pk"))


def record(actor: Actor, action: str, subject: Model, /, **details: object) -> None:
    """`action` is shown as its words: "run.fact_put" reads "Run fact put"."""
    with tenant(actor.organisation_id):  # a client's own tenant has no access to the history
        AuditEntry.objects.create(
            user_id=actor.user_id,
            door=actor.door,
            key_id=actor.key_id,
            key_name=actor.key_name,
            action=action,
            subject=str(subject.pk),
            subject_kind=str(subject._meta.verbose_name),
            subject_name=getattr(subject, "title", "") or getattr(subject, "name", ""),
            details=details,
        )
