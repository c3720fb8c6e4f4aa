"""Somebody who starts runs and watches them through the pages or the API, whatever happens to the server.

They resume a run that has ended short and raise a limit at which one waits. They never help an orphan.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

import aiohttp
from django.conf import settings
from lxml import html

from benchmarks.engine.machine import Machine
from benchmarks.faults.record import Row, Story
from benchmarks.faults.vendor import brief_for
from runs.models import ACTIVE, Status

T = TypeVar("T")

RUN_LIMIT_USD = Decimal("0.30")  # which the dearer formats reach, so that the bound is put to the test
RAISED_LIMIT_USD = Decimal(10)
MOST_SITTINGS = 6  # the first, one for the limit, and one for each mishap that a run may have
RETRY_SECONDS = 0.25  # as a page's first
LONGEST_LINE_BYTES = 2**20  # of the API's stream


class Unserved(Exception):
    """A request was refused, which no blow excuses."""


@dataclass
class Planner:
    web: aiohttp.ClientSession  # with a key for the API
    url: str

    async def sign_in(self, link: str) -> None:
        await self._ask("GET", link.removeprefix(self.url))
        await self._api("PATCH", "limits/", json={"run_limit_usd": str(RUN_LIMIT_USD)})

    async def see_through(self, story: Story) -> None:
        start = self._start_by_form if story.order.door == "web" else self._start_by_api
        story.id, story.limits_usd = await start(story), [RUN_LIMIT_USD]
        while (status := await self._watch(story)) != Status.DONE and len(story.limits_usd) < MOST_SITTINGS:
            story.limits_usd.append(RAISED_LIMIT_USD if status == Status.WAITING else story.limits_usd[-1])
            await self._carry_on(story, status)
        story.shown = await _persist(lambda: self._api("GET", f"runs/{story.id}/"))

    async def _start_by_api(self, story: Story) -> str:
        brief = await _persist(lambda: self._api("POST", "briefs/", json={"text": brief_for(story.order)}))
        asked, once = {"brief": brief["id"], "format": story.order.format}, {"Idempotency-Key": brief["id"]}
        return str((await _persist(lambda: self._api("POST", "runs/", json=asked, headers=once)))["id"])

    async def _start_by_form(self, story: Story) -> str:
        """If the page breaks off, they look in the list of runs before they send the form again."""
        form: Row = {"text": brief_for(story.order), "format": story.order.format, "title": str(story)}
        page = html.fromstring(await _persist(lambda: self._ask("GET", f"/new/?format={story.order.format}")))
        form["seats"] = page.xpath("//input[@name='seats'][@checked or @type='hidden']/@value")
        while True:
            with suppress(aiohttp.ClientError):
                return (await self._submit("/new/", form)).split("/")[2]
            listed = await _persist(lambda: self._api("GET", "runs/?limit=200"))
            if started := [run["id"] for run in listed["results"] if run["title"] == str(story)]:
                return str(started[0])

    async def _carry_on(self, story: Story, status: str) -> None:
        async def unless_done_already() -> None:
            if (await self._api("GET", f"runs/{story.id}/events/?after={len(story.heard)}"))[
                "status"
            ] != status:
                return
            if status == Status.WAITING:
                await self._api("PUT", f"runs/{story.id}/limit/", json={"limit_usd": str(RAISED_LIMIT_USD)})
            elif story.order.door == "web":
                await self._submit(f"/runs/{story.id}/resume/", {})
            else:
                await self._api("POST", f"runs/{story.id}/resume/")

        await _persist(unless_done_already)

    async def _watch(self, story: Story) -> str:
        """Until the run is next idle. After a break it asks for what follows the last event heard."""
        feed = self._socket if story.order.door == "web" else self._stream

        async def listen() -> str:
            async with aclosing(feed(story.id, story.heard[-1]["seq"] if story.heard else 0)) as events:
                async for event in events:
                    story.heard.append(event)
                    if event["kind"] == "status" and event["data"]["status"] not in ACTIVE:
                        return str(event["data"]["status"])
            raise aiohttp.ClientConnectionError

        return await _persist(listen)

    async def _socket(self, run_id: str, after: int) -> AsyncIterator[Row]:
        async with self.web.ws_connect(f"{self.url}/runs/{run_id}/after/{after}/", origin=self.url) as socket:
            async for frame in socket:
                for event in frame.json()["events"] if frame.type == aiohttp.WSMsgType.TEXT else ():
                    yield event
                await socket.send_str("read")

    async def _stream(self, run_id: str, after: int) -> AsyncIterator[Row]:
        address, headers = f"{self.url}/api/v1/runs/{run_id}/stream/", {"Last-Event-ID": str(after)}
        async with self.web.get(address, headers=headers, raise_for_status=True) as response:
            async for line in response.content:
                is_whole = line.startswith(b"data: ") and line.endswith(b"\n")
                if is_whole and "seq" in (event := json.loads(line.removeprefix(b"data: "))):
                    yield event

    async def _api(self, method: str, path: str, **more: Any) -> Any:
        return json.loads(await self._ask(method, f"/api/v1/{path}", **more))

    async def _submit(self, path: str, form: Row) -> str:
        """Where it leads."""
        token = next(cookie for cookie in self.web.cookie_jar if cookie.key == settings.CSRF_COOKIE_NAME)
        return await self._ask("POST", path, data=form | {"csrfmiddlewaretoken": token.value})

    async def _ask(self, method: str, path: str, **more: Any) -> str:
        async with self.web.request(method, self.url + path, allow_redirects=False, **more) as response:
            if 400 <= response.status < 500:
                raise Unserved(f"{method} {path} gave {response.status}: {(await response.text())[:300]}")
            response.raise_for_status()
            return response.headers.get("Location") or await response.text()


@asynccontextmanager
async def planner_at(up: Machine, key: str) -> AsyncIterator[Planner]:
    async with aiohttp.ClientSession(
        headers={"Authorization": f"Bearer {key}"},
        cookie_jar=aiohttp.CookieJar(unsafe=True),  # which only means that the host may be a number
        read_bufsize=LONGEST_LINE_BYTES,
    ) as web:
        planner = Planner(web, up.url)
        await planner.sign_in(up.sign_in_link)
        yield planner


async def _persist(attempt: Callable[[], Awaitable[T]]) -> T:
    while True:
        with suppress(aiohttp.ClientError, ConnectionError):
            return await attempt()
        await asyncio.sleep(RETRY_SECONDS)
