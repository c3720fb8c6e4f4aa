"""The blows. Each falls on a descendant of the one `obelus up` that the harness started."""

import asyncio
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, assert_never

import psutil
import psycopg

from benchmarks.embedded import connect_to
from benchmarks.engine.machine import Machine
from benchmarks.faults.plan import Harm
from benchmarks.faults.record import Blow
from runs.leases import LEASE

T = TypeVar("T")

PATIENCE_SECONDS = 60
FROZEN_SECONDS = LEASE.total_seconds() + 2  # its runs have been adopted by then, and are under way again
# A cluster's leader forks the tether's watcher, two workers, the monitor and the pusher, in that order.
FORKED, HELPERS = 5, (0, 3, 4)


class NoVictim(Exception):
    """Obelus never came to the state that a blow needs."""


async def until(condition: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        with suppress(psutil.NoSuchProcess):
            if found := condition():
                return found
        if time.monotonic() > deadline:
            raise NoVictim(f"There was no {what} within {PATIENCE_SECONDS} s.")
        await asyncio.sleep(0.05)


@dataclass
class Harmer:
    machine: Machine
    home: Path
    vendor_port: int
    blows: list[Blow] = field(default_factory=list)
    _helpers: dict[psutil.Process, set[psutil.Process]] = field(default_factory=dict)  # by leader

    async def do(self, harm: Harm) -> None:
        match harm:
            case "kill an idle worker":
                self._strike(harm, signal.SIGKILL, await until(self.idle_worker, "idle worker"))
            case "kill a busy worker":
                self._strike(harm, signal.SIGKILL, await until(self.busy_worker, "busy worker"))
            case "kill the web server":
                web, *_ = await until(lambda: self.machine.group("web"), "web server")
                self._strike(harm, signal.SIGKILL, web)
            case "freeze a worker":
                self._strike(harm, signal.SIGSTOP, worker := await until(self.busy_worker, "busy worker"))
                try:
                    await asyncio.sleep(FROZEN_SECONDS)
                finally:
                    with suppress(psutil.NoSuchProcess):
                        worker.resume()
            case "restart PostgreSQL" | "kill PostgreSQL":
                server = await until(self._postgres, "PostgreSQL")
                if harm == "restart PostgreSQL":
                    self._strike(harm, signal.SIGINT, server)  # its fast shutdown
                else:
                    self._strike(harm, signal.SIGKILL, server, *server.children())
                await until(lambda: self._postgres() not in (None, server), "new PostgreSQL")
                self.blows[-1].outage_seconds = time.time() - self.blows[-1].at
            case _:
                assert_never(harm)

    def busy_worker(self) -> psutil.Process | None:
        return max(filter(self._calls_of, self._workers()), key=self._calls_of, default=None)

    def idle_worker(self) -> psutil.Process | None:
        """While there is one run, the worker that does not have it."""
        busy = self.busy_worker()
        return next((worker for worker in self._workers() if worker != busy), None) if busy else None

    def _strike(self, harm: Harm, blow: signal.Signals, *victims: psutil.Process) -> None:
        self.blows.append(Blow(harm, time.time()))
        for victim in victims:
            with suppress(psutil.NoSuchProcess):
                victim.send_signal(blow)  # psutil makes sure that the number is still that process's

    def _workers(self) -> list[psutil.Process]:
        leader, *_ = self.machine.group("cluster") or [None]
        if leader is None:
            return []
        forked = sorted(leader.children(), key=lambda process: (process.create_time(), process.pid))
        if leader not in self._helpers:
            if len(forked) < FORKED:
                return []
            self._helpers[leader] = {forked[place] for place in HELPERS}
        return [process for process in forked if process not in self._helpers[leader]]

    def _calls_of(self, worker: psutil.Process) -> int:
        sockets = worker.net_connections("tcp")
        return sum(bool(socket.raddr) and socket.raddr.port == self.vendor_port for socket in sockets)

    def _postgres(self) -> psutil.Process | None:
        """Once it answers."""
        with suppress(FileNotFoundError, psycopg.OperationalError), connect_to(self.home):
            pid = int((self.home / "postgres/data/postmaster.pid").read_text().split()[0])
            return next((child for child in self.machine.supervisor.children() if child.pid == pid), None)
        return None
