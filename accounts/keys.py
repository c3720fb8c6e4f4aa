"""API keys. A key carries its agency's id, so that it can be looked up from inside that tenant."""

import re
from uuid import UUID

from accounts.actors import Actor, record
from accounts.models import ApiKey
from accounts.tenancy import tenant
from accounts.tokens import digest_of, new_token

KEY = re.compile(r"obelus_(?P<organisation>[0-9a-f]{32})_[0-9a-f]+")


def issue_key(actor: Actor) -> str:
    """The key itself, which is never shown again."""
    actor.require("manage")
    key = f"obelus_{actor.organisation_id.hex}_{new_token()}"
    record(actor, "key.issued", ApiKey.objects.create(member_id=actor.member_id, digest=digest_of(key)))
    return key


def actor_for_key(key: str) -> Actor | None:
    if not (match := KEY.fullmatch(key)):
        return None
    with tenant(UUID(match["organisation"])):
        known = ApiKey.objects.filter(digest=digest_of(key), member__user__is_active=True)
        found = known.select_related("member").first()
    return Actor.of(found.member, "api") if found else None
