"""A running Obelus with twenty agencies, and the means to start and watch runs as their members would."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import psutil
from django.conf import settings
from django.db import connections
from django.test import Client

from accounts.actors import Actor
from accounts.agencies import create_agency
from accounts.keys import issue_key
from accounts.models import Organisation, User
from benchmarks.engine.machine import Machine, machine, resident_megabytes
from benchmarks.engine.vendor import Vendor
from config.database import database_ready
from config.postgres import layout
from providers.simulator import Simulator
from runs.models import ACTIVE

AGENCIES = 20
MOST_WARM_UPS = 5
ROOMY_KEY = {"OBELUS_CONCURRENCY": "1000"}  # 200 strategies have about 700 calls in flight


@dataclass(frozen=True)
class Row:
    measure: str
    result: str
    target: str = ""
    is_met: bool | None = None

    @property
    def cells(self) -> list[str]:
        verdict = {True: "met: ", False: "**missed**: ", None: ""}[self.is_met]
        return [self.measure, self.result, verdict + self.target]


@dataclass(frozen=True)
class Agency:
    owner: Actor
    headers: dict[str, str]  # a key for the API, and a session for the socket


@dataclass
class Watched:
    agency: Agency
    mark: str
    id: str = ""
    started_at: float = 0
    seconds: float = 0
    status: str = "queued"
    events: list[tuple[float, int, str]] = field(default_factory=list)  # when heard, `seq` and kind
    drivers: list[float] = field(default_factory=list)  # when each took it up
    delays: list[float] = field(default_factory=list)  # of each chunk of a draft, at real pace
    heard: Counter[str] = field(default_factory=Counter)  # characters, by step


Until = Callable[[Watched], object]


@dataclass
class Bench:
    vendor: Vendor
    simulator: Simulator
    machine: Machine
    agencies: list[Agency]

    async def run(
        self, agency: Agency, until: Until = lambda _: False, urls: Sequence[str] = (), mode: str = "strategy"
    ) -> Watched:
        """Starts a run at the first of `urls`, and watches it at the last. `until` stops it early."""
        urls = urls or [self.machine.url]
        mark, text = self.vendor.new_brief()
        run, api = Watched(agency, mark), f"{urls[0]}/api/v1"
        async with aiohttp.ClientSession(headers=agency.headers, raise_for_status=True) as web:
            brief = await (await web.post(f"{api}/briefs/", json={"text": text})).json()
            run.started_at = time.monotonic()
            started = await web.post(f"{api}/runs/", json={"brief": brief["id"], "format": mode})
            run.id = (await started.json())["id"]
            while run.status in ACTIVE and not until(run):  # as a page does, it connects again if cut off
                address = f"{urls[-1]}/runs/{run.id}/after/{run.events[-1][1] if run.events else 0}/"
                async with web.ws_connect(address, origin=urls[-1]) as socket:
                    await self._watch(socket, run, until)
            run.seconds = time.monotonic() - run.started_at
            if run.status in ACTIVE:
                await (await web.post(f"{api}/runs/{run.id}/stop/")).read()
        return run

    async def many(self, runs: int, over_seconds: float, **how: Any) -> list[Watched]:
        """Started evenly, by each agency in turn."""

        async def nth(number: int) -> Watched:
            await asyncio.sleep(number * over_seconds / runs)
            return await self.run(self.agencies[number % len(self.agencies)], **how)

        return await asyncio.gather(*map(nth, range(runs)))

    async def warm_up(self) -> None:
        """Runs until both workers have loaded everything, as their size shows. It leaves the pace real."""
        self.simulator.pace = 0.03
        for _ in range(MOST_WARM_UPS):
            require_done(await self.many(3, 1))
            *_, second, first = sorted(resident_megabytes([each]) for each in self.machine.group("cluster"))
            if second > 0.85 * first:
                break
        self.simulator.pace = 1

    def database_processes(self, name: str = "") -> list[psutil.Process]:
        """PostgreSQL's sessions on the database `name`, or else the whole server."""
        server = psutil.Process(int((layout.data_folder() / "postmaster.pid").read_text().split()[0]))
        found = [] if name else [server]
        for child in server.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if not name or name in " ".join(child.cmdline()).split() else []
        return found

    async def _watch(self, socket: aiohttp.ClientWebSocketResponse, run: Watched, until: Until) -> None:
        async for frame in socket:
            now = time.monotonic()
            for event in frame.json()["events"]:
                run.events.append((now, event["seq"], event["kind"]))
                if event["kind"] == "status":
                    run.status = event["data"]["status"]
                    run.drivers += [now] * (run.status == "running")
                for step, draft in event["data"]["steps"].items() if event["kind"] == "drafts" else ():
                    before = 0 if draft["afresh"] else run.heard[step]
                    run.heard[step] = after = before + len(draft["text"])
                    run.delays += [now - due for due in self.vendor.times_due(run.mark, step, before, after)]
            if run.status not in ACTIVE or until(run):
                return
            await socket.send_str("read")


def require_done(runs: Sequence[Watched]) -> None:
    if others := Counter(run.status for run in runs if run.status != "done"):
        raise SystemExit(f"Some runs did not finish: {dict(others)}.")


@contextmanager
def open_bench() -> Iterator[Bench]:
    vendor = Vendor()
    with database_ready(), Simulator(vendor, 0, keep_requests=False) as simulator:
        agencies = [_agency(number) for number in range(AGENCIES)]
        connections.close_all()
        env = simulator.env | ROOMY_KEY | {"DJANGO_SETTINGS_MODULE": "benchmarks.engine.settings"}
        with machine(os.environ["OBELUS_HOME"], env, "up", "--port", "0") as first:
            bench = Bench(vendor, simulator, first, agencies)
            asyncio.run(bench.warm_up())
            yield bench


def _agency(number: int) -> Agency:
    owner, browser = create_agency(f"Agency {number}", f"owner{number}@example.com"), Client()
    with owner.tenant():
        Organisation.objects.update(may_use_operator_keys=True)
        key = issue_key(owner)
    browser.force_login(User.objects.get(pk=owner.user_id))
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
    return Agency(owner, {"Authorization": f"Bearer {key}", "Cookie": cookie})
