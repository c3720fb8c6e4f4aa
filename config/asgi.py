"""The web app as Daphne serves it: pages over HTTP, and live runs over sockets."""

from typing import Any
from urllib.parse import urlsplit

import django
from channels.auth import AuthMiddlewareStack
from channels.middleware import BaseMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.db import connection
from django.http.request import split_domain_port, validate_host

django.setup(set_prefix=False)  # before anything that imports a model

from accounts.api.streams import StreamingHandler  # noqa: E402
from accounts.security.log import log_event  # noqa: E402
from config.database import refuse_privileged_role  # noqa: E402
from config.urls import socket_patterns  # noqa: E402


class SameOrigin(BaseMiddleware):  # type: ignore[misc]
    """Channels' own check ignores the port, which would let in every other app on this machine."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin, host = headers.get(b"origin", ""), headers.get(b"host", "")
        is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        is_ours = origin and (
            origin == settings.PUBLIC_URL or (is_our_host and urlsplit(origin).netloc == host)
        )
        if not is_ours:
            log_event("socket.from_another_origin")
        await (self.inner if is_ours else WebsocketDenier())(scope, receive, send)


refuse_privileged_role()
connection.close()  # no request runs on this thread

application = ProtocolTypeRouter(
    {"http": StreamingHandler(), "websocket": SameOrigin(AuthMiddlewareStack(URLRouter(socket_patterns)))}
)
