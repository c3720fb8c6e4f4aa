from django.conf import settings
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.actors import Actor
from accounts.api.limits import count_call
from accounts.keys import actor_for_key, note_use
from accounts.security.log import client_ip

FAILURES_PER_MINUTE = 300  # a script that polls with a revoked key is still told why it fails


class KeyAuthentication(BaseAuthentication):
    """Puts the key's actor in `request.auth`. A browser's session counts for nothing here."""

    def authenticate(self, request: Request) -> tuple[None, Actor]:
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            raise AuthenticationFailed(
                "Call the API over https, and revoke any key that was sent without it."
            )
        if not (key := key_in(request)):
            raise AuthenticationFailed("Send an API key in the header `Authorization: Bearer KEY`.")
        # Only failures are counted by address, and they never bar a valid key: an office shares one.
        if not (actor := actor_for_key(key)):
            reason = "Too many calls from this address had a key that is not valid."
            count_call(f"address {client_ip(request)}", FAILURES_PER_MINUTE, reason)
            raise AuthenticationFailed(
                "This API key is not valid, has expired or was revoked. Make one in "
                "Settings or with `obelus key`."
            )
        limit = settings.OBELUS_API_CALLS_PER_MINUTE
        if count_call(f"key {actor.key_id}", limit, f"A key may make {limit:,.0f} calls a minute.") == 1:
            note_use(actor)  # once a minute is exact enough, and spares most calls a write
        return None, actor

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def key_in(request: Request) -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""
