"""A run's event log as server-sent events."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from accounts.actors import Actor
from accounts.api.authentication import key_in
from accounts.api.bodies import read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from accounts.api.streams import HEARTBEAT, EventStream, message
from accounts.errors import Refused
from accounts.keys import actor_for_key
from runs.actions import run_for
from runs.api.endpoints import EventQuery
from runs.bridge import in_database
from runs.following import follow

LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID", {"type": "integer", "minimum": 0}, "header", description="It overrides `after`."
)
StreamedEvent = inline_serializer(
    "StreamedEvent",
    {
        "id": serializers.CharField(required=False, help_text="Its `seq`. The event `end` has none."),
        "event": serializers.CharField(help_text="Its kind."),
        "data": serializers.CharField(help_text="As JSON, the object that `events/` lists."),
    },
)


class Stream(Endpoint):
    @operation(
        "stream_events", {(200, "text/event-stream"): StreamedEvent}, parameters=[EventQuery, LAST_EVENT_ID]
    )
    def get(self, request: Request, run_id: UUID) -> EventStream:
        """The event log as it is written. Once the run is idle, an event `end` gives its status."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id)
        after = min(_last_seen(request), run.last_seq)
        return EventStream(_messages(self.actor, key_in(request), run.id, after))


def _last_seen(request: Request) -> int:
    query = EventQuery(data=request.query_params)
    after: int = read(query)["after"]
    try:
        return int(query.fields["after"].run_validation(request.headers.get(LAST_EVENT_ID.name, after)))
    except serializers.ValidationError as error:
        raise serializers.ValidationError({LAST_EVENT_ID.name: error.detail}) from None


async def _messages(actor: Actor, key: str, run_id: UUID, after: int) -> AsyncIterator[str]:
    def status_if_still_allowed() -> str:
        if not (actor_now := actor_for_key(key)):
            raise Refused
        with actor_now.tenant():
            return run_for(actor_now, run_id).status

    yield HEARTBEAT  # Daphne holds the headers back until there is a body
    with suppress(Refused):  # the caller learns why when it connects again
        async with aclosing(follow(actor, run_id, after, until_idle=True, with_pauses=True)) as batches:
            async for events in batches:
                await in_database(status_if_still_allowed)
                yield "".join(message(event["kind"], event, event["seq"]) for event in events) or HEARTBEAT
        yield message("end", {"status": await in_database(status_if_still_allowed)})
