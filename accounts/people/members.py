"""Who belongs to an agency, and on what terms."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.actors import Actor, record
from accounts.agencies import client_for
from accounts.errors import Forbidden, NotFound, Refused
from accounts.models import Member, Organisation, Role
from accounts.tenancy import tenant

STAFF_ROLES = (Role.OWNER, Role.ADMIN, Role.MEMBER, Role.VIEWER)
LIMITABLE_ROLES = (Role.MEMBER, Role.VIEWER)  # whoever manages the agency could lift their own limit
MOST_CLIENTS = 500  # each is looked up, and all are named in every transaction of that member


def members_for(actor: Actor) -> QuerySet[Member]:
    """All staff, and the users of the clients that the actor sees, oldest first."""
    actor.require("read")
    members = Member.objects.select_related("user", "client").order_by("pk")
    if actor.only_clients is None:
        return members
    return members.filter(Q(client=None) | Q(client__in=actor.only_clients))


def member_for(actor: Actor, member_id: int) -> Member:
    if member := members_for(actor).filter(pk=member_id).first():
        return member
    raise NotFound(f"There is no member {member_id}.")


def member_to_manage(actor: Actor, member_id: int) -> Member:
    member = member_for(actor, member_id)
    actor.require("manage")
    if member.role == Role.OWNER and actor.role != Role.OWNER:
        raise Forbidden("Only an owner may change or remove an owner.")
    return member


def change_member(
    actor: Actor,
    member_id: int,
    *,
    role: str | None = None,
    only_clients: Collection[UUID] | None = None,
    all_clients: bool = False,
) -> Member:
    """What is left out stays as it is, except that an owner or admin sees every client."""
    actor = _in_turn(actor)
    member = member_to_manage(actor, member_id)
    if member.role == Role.CLIENT:
        raise Refused("A client's user has no other terms. Remove them, and invite them again.")
    was, had = member.role, member.only_clients
    member.role = role or was
    if member.role not in STAFF_ROLES:
        raise Refused(f"Staff have one of these roles: {', '.join(STAFF_ROLES)}.")
    if member.role == Role.OWNER and actor.role != Role.OWNER:
        raise Forbidden("Only an owner may make an owner.")
    if member.role != Role.OWNER:
        _keep_an_owner(member)
    if only_clients is not None:
        if all_clients:
            raise Refused("Ask for certain clients or for all of them, but not both.")
        member.only_clients = _limit(actor, member.role, only_clients)
    elif all_clients or member.role not in LIMITABLE_ROLES:
        member.only_clients = None
    member.save(update_fields=["role", "only_clients"])
    if member.role != was:
        record(actor, "member.role_changed", member, was=was, role=member.role)
    if member.only_clients != had:
        record(actor, "member.clients_changed", member, clients=member.only_clients or "all")
    return member


def remove_member(actor: Actor, member_id: int) -> Member:
    actor = _in_turn(actor)
    member = member_to_manage(actor, member_id)
    _end(actor, member, "member.removed")
    return member


def leave(actor: Actor) -> None:
    """A key with scopes needs `manage`, so that one made for reading cannot put its maker out."""
    actor = _in_turn(actor)
    if actor.scopes is not None:
        actor.require("manage")
    _end(actor, member_for(actor, actor.member_id), "member.left")


def _in_turn(actor: Actor) -> Actor:
    """Changes to one agency's members take turns, and whoever waited acts in the role that they have now."""
    actor.require("read")
    Organisation.objects.select_for_update(no_key=True).get()
    if member := Member.objects.filter(pk=actor.member_id).first():
        return replace(actor, role=member.role)
    raise Forbidden("You no longer belong to this agency.")


def _keep_an_owner(going: Member) -> None:
    if not Member.objects.filter(role=Role.OWNER).exclude(pk=going.pk).exists():
        raise Refused("An agency needs an owner. Make someone else an owner first.")


def _limit(actor: Actor, role: str, client_ids: Collection[UUID]) -> list[UUID]:
    if role not in LIMITABLE_ROLES:
        raise Refused("Only a member or a viewer can be limited to certain clients.")
    if not client_ids:
        raise Refused("Name at least one client, or ask for all of them.")
    return sorted(client_for(actor, client_id).id for client_id in set(client_ids))


def _end(actor: Actor, member: Member, action: str) -> None:
    """Their keys, messages and invitations go with them. Their work and their history stay."""
    _keep_an_owner(member)
    record(actor, action, member, role=member.role)
    with tenant(actor.organisation_id):  # some of those rows may be about clients that they no longer see
        Member.objects.filter(pk=member.pk).delete()
