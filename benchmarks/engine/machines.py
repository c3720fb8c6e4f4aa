"""Three machines that share only PostgreSQL and their settings, one of which is killed under load."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import psutil
from django.conf import settings

from benchmarks.engine.bench import ROOMY_KEY, Bench, Row, Watched
from benchmarks.engine.machine import Machine, machine
from config.postgres import layout
from runs.models import Call

PACE = 0.15
CALLS_IN_FLIGHT = 4  # on the machine that is killed, at the least


async def lose_one(bench: Bench, runs: int = 24) -> list[Row]:
    """Runs are started through one Daphne and watched through another."""
    place = urlencode({"host": layout.socket_folder(), "port": layout.PORT})
    env = bench.simulator.env | ROOMY_KEY
    env["DATABASE_URL"] = f"postgres://{layout.APP_ROLE}@/{layout.DATABASE}?{place}"
    env["OBELUS_SECRET_KEY"] = settings.SECRET_KEY
    with (
        TemporaryDirectory() as second_home,
        TemporaryDirectory() as third_home,
        machine(second_home, env, "up", "--port", "0") as second,
        machine(third_home, env, "worker") as third,
    ):
        bench.simulator.pace = PACE
        killing = asyncio.create_task(_kill_when_busy(third, urlsplit(bench.simulator.url).port))
        watched = await bench.many(runs, 6, urls=[bench.machine.url, second.url])
        bench.simulator.pace = 1
        if killing.cancel():
            raise SystemExit("The third machine never had enough work to be killed. Try more runs.")
    done = sum(run.status == "done" for run in watched)
    adopted = [run.drivers[-1] - killing.result() for run in watched if len(run.drivers) > 1]
    twice = await asyncio.to_thread(lambda: sum(map(_bought_twice, watched)))
    whole = sum([seq for _, seq, _ in run.events] == list(range(1, len(run.events) + 1)) for run in watched)
    result = (
        f"{done} of {runs} finished; {len(adopted)} adopted within {max(adopted, default=0):.1f} s; "
        f"{twice} replies bought twice; {whole} viewers had every event once"
    )
    is_met = done == whole == runs and bool(adopted) and not twice
    return [Row("three clusters and two Daphnes, one cluster killed", result, "nothing lost", is_met)]


async def _kill_when_busy(victim: Machine, vendor_port: int | None) -> float:
    workers = victim.group("cluster")

    def calls() -> int:
        sockets = (socket for worker in workers for socket in worker.net_connections())
        return sum(bool(socket.raddr) and socket.raddr.port == vendor_port for socket in sockets)

    while calls() < CALLS_IN_FLIGHT:  # noqa: ASYNC110 - the condition is in another process
        await asyncio.sleep(0.5)
    for process in [victim.supervisor, *victim.supervisor.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return time.monotonic()


def _bought_twice(run: Watched) -> int:
    with run.agency.owner.tenant():
        answered = Call.objects.filter(run=run.id, outcome=Call.Outcome.ANSWERED)
        return sum(times - 1 for times in Counter(answered.values_list("request_hash", flat=True)).values())
