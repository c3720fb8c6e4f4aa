"""The dashboard's socket. A change of status or a decision wakes it; a run's own events never do."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from django.template.loader import render_to_string

from accounts.actors import require_unchanged
from dashboard.overview import Overview
from reviews.queue.indexing import bring_up_to_date
from runs.bridge import in_database
from runs.consumers import Relay
from runs.following import POLL_SECONDS, listener
from runs.models import Run

WHOLE = ("dashboard/overview.html",)
MOVING = ("dashboard/regions/totals.html", "dashboard/regions/progress.html")  # with phases and costs
BEAT_SECONDS = 1.0  # all that happens within one is drawn once
RECHECK_SECONDS = 30  # the guarantee behind the notifications
RUNS_CAUGHT_UP = 5  # at each recheck, of those whose digest a crash or an expiry has left behind


class DashboardConsumer(Relay):
    """A message holds `regions` of HTML. One with none is the heartbeat."""

    async def relay(self) -> None:
        self.sent: list[str] = []
        self.is_moving, recheck_at = False, 0.0
        with listener.waking_for(self.actor.organisation_id) as woken:
            while True:
                is_due = time.monotonic() >= recheck_at
                templates = WHOLE if is_due or woken.is_set() else MOVING if self.is_moving else ()
                woken.clear()
                await self.say(regions=await in_database(partial(self.changed, templates)))
                if is_due:
                    await in_database(self.catch_up)
                    recheck_at = time.monotonic() + RECHECK_SECONDS
                await asyncio.sleep(BEAT_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(0 if self.is_moving else POLL_SECONDS):
                        await woken.wait()

    def changed(self, templates: tuple[str, ...]) -> list[str]:
        self.require_signed_in()
        with self.actor.tenant():
            require_unchanged(self.actor)
            if not templates:
                return []
            overview = Overview(self.actor)
            context = {"overview": overview, "may": self.actor.permissions}
            drawn: list[str] = [render_to_string(template, context) for template in templates]
            self.is_moving = overview.counts["active"] > 0
        before, self.sent = self.sent, drawn
        return [html for html in drawn if html not in before]

    def catch_up(self) -> None:
        with self.actor.tenant():
            bring_up_to_date(Run.objects.all(), RUNS_CAUGHT_UP)
