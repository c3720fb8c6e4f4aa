"""The web child: Daphne, on the socket that the supervisor holds open across restarts."""

import asyncio
import gc
import warnings
from functools import partial
from typing import Any

import uvloop
from django.conf import settings
from django.db import connections
from django.utils.module_loading import import_string

from config.database import renew_all_at_once
from config.supervision.tether import HEARTBEAT_SECONDS, beat

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # first, since Daphne makes its loop on import

from daphne.server import Server, twisted_loop  # noqa: E402

SETTLED_SECONDS = 3  # start-up has the processor to itself until then
DRAIN_SECONDS = 0.005  # at a megabyte a chunk, still 200 MB a second
LARGEST_MESSAGE_BYTES = 1024  # a page sends nothing but receipts


class PacedServer(Server):  # type: ignore[misc]
    """Daphne takes whatever it is given, so a large download to a slow reader would pile up in memory."""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            # Its limit on a message binds both ways, and a page of a wordy run's log can be over it.
            protocol.maxMessagePayloadSize = 0
            try:
                await super().handle_reply(protocol, message)
            finally:
                protocol.maxMessagePayloadSize = self.websocket_max_message_size
            return
        await super().handle_reply(protocol, message)
        while message.get("more_body") and _is_full(protocol):  # noqa: ASYNC110
            await asyncio.sleep(DRAIN_SECONDS)


def _is_full(request: Any) -> bool:
    """Twisted sets this while the socket's buffer is full. A request whose reader has gone has no channel."""
    return bool(request.channel and getattr(request.channel, "_waitingForTransport", False))


def main(pulse: int, listener: int) -> None:
    # WhiteNoise hands Django plain files, which it reads whole under ASGI. Static files are small.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    application = import_string(settings.ASGI_APPLICATION)
    renew_all_at_once(connections["default"].pool)  # type: ignore[attr-defined]
    gc.freeze()  # a full collection would walk every loaded module, and stall a request for over 100 ms
    twisted_loop.call_later(SETTLED_SECONDS, import_string("exports.apart.workers.warm_up"))
    PacedServer(
        application,
        [f"fd:fileno={listener}"],
        ready_callable=partial(keep_beating, pulse),
        websocket_max_message_size=LARGEST_MESSAGE_BYTES,
        websocket_max_frame_size=LARGEST_MESSAGE_BYTES,
    ).run()
    connections["default"].close_pool()  # type: ignore[attr-defined]


def keep_beating(pulse: int) -> None:
    """From the event loop, so that a blocked loop falls silent."""
    beat(pulse)
    twisted_loop.call_later(HEARTBEAT_SECONDS, keep_beating, pulse)
