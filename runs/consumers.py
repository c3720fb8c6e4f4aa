"""The socket of a run's page. For each batch of events it sends the regions that they changed."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.actors import Actor, memberships_of
from accounts.errors import Forbidden, Refused
from accounts.views.door import acting_member
from runs.actions import run_for
from runs.bridge import in_database
from runs.events import LoggedEvent
from runs.following import follow
from runs.models import Status
from runs.views.drafts import LiveDrafts
from runs.views.regions import RunState, regions_changed_by


class RunConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """A message holds the `first` and `last` seq that it covers, `regions` of HTML, and `done`."""

    relaying: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.run_id = route["run_id"]
        try:
            after = await in_database(partial(self.admit, route["after"]))
        except Refused:
            await self.close()
            return
        await self.accept()
        self.relaying = asyncio.create_task(self.relay(after))

    async def receive(self, *frame: Any, **frames: Any) -> None:
        """It only speaks: buttons go through HTTP."""

    async def disconnect(self, code: int) -> None:
        if self.relaying:
            self.relaying.cancel()

    def admit(self, after: int) -> int:
        user = self.scope["user"]
        memberships = memberships_of(user) if user.is_authenticated else []
        self.actor = Actor.of(acting_member(memberships, self.scope["session"]), "web")
        with self.actor.tenant():
            self.run = run_for(self.actor, self.run_id)
            after = min(after, self.run.last_seq)
            self.drafts = LiveDrafts(self.run_id, after)
        return after

    def require_signed_in(self) -> None:
        """The scope's session was read once, at the handshake."""
        request, session = HttpRequest(), self.scope["session"]
        request.session = session.__class__(session.session_key)
        if not get_user(request).is_authenticated:
            raise Forbidden("You have signed out.")

    async def relay(self, after: int) -> None:
        events_since = follow(self.actor, self.run_id, after, check=self.require_signed_in)
        try:
            async with aclosing(events_since) as batches:
                async for events in batches:
                    for event in events:
                        self.drafts.take(event)
                    regions = await in_database(partial(self.render, events))
                    first, last = events[0]["seq"], events[-1]["seq"]
                    statuses = [event["data"]["status"] for event in events if event["kind"] == "status"]
                    done = statuses[-1:] == [Status.DONE]  # a follow-up may already have set it going again
                    await self.send_json({"first": first, "last": last, "regions": regions, "done": done})
        except Refused:
            await self.close()  # the page connects again, and is let in if it still may be
        except Exception:
            await self.close()  # or the page would go on saying that it is live
            raise

    def render(self, events: list[LoggedEvent]) -> list[str]:
        drafts = {"drafts": self.drafts.shown(), "run": self.run}
        regions: list[str] = [render_to_string("runs/drafts.html", drafts)]
        if changed := regions_changed_by(event["kind"] for event in events):
            with self.actor.tenant():
                state = RunState(self.actor, self.run_id)
                context = {
                    "state": state,
                    "run": state.run,
                    "has_document": state.has_document,
                    "may": self.actor.permissions,
                }
                regions += [render_to_string(f"runs/{region}.html", context) for region in changed]
        return regions
