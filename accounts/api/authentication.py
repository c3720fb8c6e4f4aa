from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.actors import Actor
from accounts.keys import actor_for_key


class KeyAuthentication(BaseAuthentication):
    """Puts the key's actor in `request.auth`. A browser's session counts for nothing here."""

    def authenticate(self, request: Request) -> tuple[None, Actor]:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send an API key in the header `Authorization: Bearer KEY`.")
        if not (actor := actor_for_key(key.strip())):
            raise AuthenticationFailed("This API key is not valid. `obelus key` makes a new one.")
        return None, actor

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
