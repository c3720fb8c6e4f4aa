"""Sockets for pages. A run's forwards the event log as it is, for the browser to draw."""

import asyncio
import time
from contextlib import aclosing
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.contrib.auth import get_user
from django.http import HttpRequest

from accounts.actors import Actor, memberships_of
from accounts.errors import Forbidden, Refused
from accounts.security.log import log_event
from accounts.views.door import acting_member, lacks_second_factor
from runs.actions import run_for
from runs.bridge import in_database
from runs.events import PAGE_SIZE
from runs.following import follow
from runs.leases import is_forsaken

# Daphne buffers whatever it is given, so a viewer is sent only this many messages beyond those it has read.
MOST_UNREAD = 4
PATIENCE_SECONDS = 60  # then the viewer is dropped, to catch up whenever it wakes


class Relay(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Speaks to a member who may read, no faster than their page listens."""

    relaying: asyncio.Task[None] | None = None

    def admit(self, **route: Any) -> None:
        """Inside the tenant. Raises Refused to turn the actor away."""
        self.actor.require("read")

    async def relay(self) -> None:
        raise NotImplementedError

    async def connect(self) -> None:
        self.unread, self.receipt = 0, asyncio.Event()
        try:
            await in_database(self._enter)
        except Refused:
            log_event("socket.refused", user_id=self.scope["user"].pk)
            await self.close()
            return
        await self.accept()
        self.relaying = asyncio.create_task(self._relay_until_refused())

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Any frame is the receipt for one message. Buttons go through HTTP."""
        if message["type"] != "websocket.receive":  # for which Channels would first visit a thread
            await super().dispatch(message)
            return
        self.unread = max(0, self.unread - 1)
        self.receipt.set()

    async def disconnect(self, code: int) -> None:
        if self.relaying:
            self.relaying.cancel()

    async def say(self, **message: Any) -> None:
        self.unread += 1
        await self.send_json(message)
        if self.unread >= MOST_UNREAD:
            self.receipt.clear()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.receipt.wait()

    def require_signed_in(self) -> None:
        """The scope's session was read once, at the handshake."""
        request, session = HttpRequest(), self.scope["session"]
        request.session = session.__class__(session.session_key)
        if not get_user(request).is_authenticated:
            raise Forbidden("You have signed out.")

    def _enter(self) -> None:
        user = self.scope["user"]
        memberships = memberships_of(user) if user.is_authenticated and not lacks_second_factor(user) else []
        self.actor: Actor = Actor.of(acting_member(memberships, self.scope["session"]), "web")
        with self.actor.tenant():
            self.admit(**self.scope["url_route"]["kwargs"])

    async def _relay_until_refused(self) -> None:
        try:
            await self.relay()
        except (Refused, TimeoutError):
            await self.close()  # the page connects again, and is let in if it still may be
        except Exception:
            await self.close()  # or the page would go on saying that it is live
            raise


class RunConsumer(Relay):
    """Its messages are described in docs/live.md. One with no events is the heartbeat."""

    def admit(self, **route: Any) -> None:
        self.run_id = route["run_id"]
        self.after = min(route["after"], run_for(self.actor, self.run_id).last_seq)

    async def relay(self) -> None:
        session_key, check = self.scope["session"].session_key, self.require_signed_in
        since = follow(
            self.actor, self.run_id, self.after, with_pauses=True, session_key=session_key, check=check
        )
        async with aclosing(since) as batches:
            async for events in batches:
                stalled = not events and await in_database(partial(is_forsaken, self.run_id))
                now_ms = round(time.time() * 1000)
                await self.say(events=events, more=len(events) == PAGE_SIZE, now=now_ms, stalled=stalled)
