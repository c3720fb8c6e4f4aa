"""Server-sent events, and a handler under which a stream that waits costs only its socket."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import StreamingHttpResponse

HEARTBEAT = ": still here\n\n"


def message(name: str, data: object, id_: int | None = None) -> str:
    """JSON escapes every line end, so no text in `data` can start a field of its own."""
    id_line = "" if id_ is None else f"id: {id_}\n"
    return f"{id_line}event: {name}\ndata: {json.dumps(data)}\n\n"


class EventStream(StreamingHttpResponse):
    def __init__(self, messages: AsyncIterator[str]) -> None:
        headers = {"X-Accel-Buffering": "no"}  # nginx would hold events back
        super().__init__(messages, content_type="text/event-stream", headers=headers)


@dataclass
class _Sending:
    send: Any
    stream: EventStream | None = None


class StreamingHandler(ASGIHandler):
    """Django keeps a request's thread and connection until it has replied, so a stream is sent afterwards."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        sending: Any = _Sending(send)
        await super().__call__(scope, receive, sending)
        if sending.stream is None:
            return
        try:
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(self.listen_for_disconnect(receive))
                await super().send_response(sending.stream, send)
                listening.cancel()
        except* RequestAborted:
            pass

    async def send_response(self, response: Any, send: Any) -> None:
        if isinstance(response, EventStream):
            send.stream = response
        else:
            await super().send_response(response, send.send)
