"""API keys. A key carries its agency's id, so that it can be looked up from inside that tenant."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from accounts.actors import PERMISSIONS, WORDING, Actor, Permission, record
from accounts.agencies import tidy_name
from accounts.errors import Forbidden, NotFound, Refused
from accounts.models import MOST_KEY_DAYS, USUAL_KEY_DAYS, ApiKey, Role
from accounts.tenancy import tenant
from accounts.tokens import digest_of, new_token

KEY = re.compile(r"obelus_(?P<organisation>[0-9a-f]{32})_[0-9a-f]+")
SCOPES: list[Permission] = [scope for scope in WORDING if scope in PERMISSIONS[Role.OWNER]]
UNNAMED = "Unnamed key"


def keys_for(actor: Actor) -> QuerySet[ApiKey]:
    """Every member's, newest first, and the revoked ones too."""
    actor.require("manage")
    return ApiKey.objects.select_related("member__user").order_by("-created_at")


def key_for(actor: Actor, key_id: UUID | str) -> ApiKey:
    try:
        return keys_for(actor).get(pk=UUID(str(key_id)))
    except (ApiKey.DoesNotExist, ValueError):
        raise NotFound(f"There is no API key {key_id}.") from None


def issue_key(
    actor: Actor, name: str = UNNAMED, scopes: Collection[str] | None = None, days: int = USUAL_KEY_DAYS
) -> str:
    """The key itself, which is never shown again. With no `scopes` it may do what its maker may."""
    actor.require("manage")
    secret = f"obelus_{actor.organisation_id.hex}_{new_token()}"
    asked = actor.scopes if scopes is None else scopes
    key = ApiKey.objects.create(
        member_id=actor.member_id,
        name=tidy_name(name),
        scopes=None if asked is None else _granted(actor, asked),
        digest=digest_of(secret),
        ends_with=secret[-4:],
        expires_at=_expiry(actor, days),
    )
    record(actor, "key.issued", key, scopes=key.scopes or "all", until=key.expires_at.date())
    return secret


def _expiry(actor: Actor, days: int) -> datetime:
    """A key that is made by another ends no later, or a stolen one could renew itself for ever."""
    if not 1 <= days <= MOST_KEY_DAYS:
        raise Refused(f"A key lasts from 1 to {MOST_KEY_DAYS} days.")
    asked = timezone.now() + timedelta(days=days)
    return min(asked, key_for(actor, actor.key_id).expires_at) if actor.key_id else asked


def _granted(actor: Actor, asked: Collection[str]) -> list[Permission]:
    if unknown := sorted(set(asked) - set(SCOPES)):
        raise Refused(f"There is no scope {unknown[0]!r}. Choose from: {', '.join(SCOPES)}.")
    # Every key may read, since a call that changes something replies with it.
    granted = [scope for scope in SCOPES if scope in asked or scope == "read"]
    if beyond := [scope for scope in granted if not actor.may(scope)]:
        raise Forbidden(f"A key cannot be given more than its maker has, and you lack {beyond[0]!r}.")
    return granted


def revoke_key(actor: Actor, key_id: UUID | str) -> ApiKey:
    """A key that is already revoked is left as it is."""
    key = key_for(actor, key_id)
    if ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=Now()):
        record(actor, "key.revoked", key)
    return key_for(actor, key.pk)


def actor_for_key(secret: str) -> Actor | None:
    if not (match := KEY.fullmatch(secret)):
        return None
    with tenant(UUID(match["organisation"])):
        in_force = ApiKey.objects.filter(revoked_at=None, expires_at__gt=Now(), member__user__is_active=True)
        key = in_force.select_related("member").filter(digest=digest_of(secret)).first()
    if key is None:
        return None
    scopes = None if key.scopes is None else frozenset(key.scopes)
    return replace(Actor.of(key.member, "api"), scopes=scopes, key_id=key.pk, key_name=key.name)


def note_use(actor: Actor) -> None:
    with tenant(actor.organisation_id):
        ApiKey.objects.filter(pk=str(actor.key_id)).update(last_used_at=Now())
