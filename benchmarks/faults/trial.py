"""One trial: `obelus up` in a home of its own, waves of runs, and a blow in the midst of each wave."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.embedded import connect_to
from benchmarks.engine.machine import machine
from benchmarks.faults.harming import Harmer, NoVictim, until
from benchmarks.faults.plan import Order, Wave
from benchmarks.faults.planner import planner_at
from benchmarks.faults.record import Record, Story
from benchmarks.faults.vendor import Vendor
from benchmarks.running import Obelus
from providers.simulator import Simulator
from runs.formats import formats, simulated_answer

PACE = 0.04  # a run takes about five seconds, nearly all of it with a call in flight
SETTINGS = {"OBELUS_STALL_SECONDS": "2", "OBELUS_API_CALLS_PER_MINUTE": "100000"}
MOST_UNDER_WAY = 14  # more would only measure the machine
STUCK_SECONDS = 90  # after the last blow


def hold_trial(home: Path, waves: Sequence[Wave]) -> Record:
    """What Obelus logs meanwhile is in `home`, as obelus.log."""
    formats()
    vendor = Vendor(order for wave in waves for order in wave.orders)
    with (
        Simulator(simulated_answer, PACE, keep_requests=False) as simulator,
        (home / "obelus.log").open("ab") as log,
        machine(str(home), simulator.env | SETTINGS, "up", "--port", "0", log=log) as up,
    ):
        simulator.script.chance = vendor
        harmer = Harmer(up, home, urlsplit(simulator.url).port or 0)
        record = Record([], vendor.exchanges, harmer.blows)
        key = Obelus(str(home))("key").strip()
        asyncio.run(Trial(vendor, harmer, record).go_through(waves, key))
        with connect_to(home) as database:
            record.read(database)
    return record


@dataclass
class Trial:
    vendor: Vendor
    harmer: Harmer
    record: Record
    _watching: list[asyncio.Task[None]] = field(default_factory=list)

    async def go_through(self, waves: Sequence[Wave], key: str) -> None:
        async with planner_at(self.harmer.machine, key) as planner, asyncio.TaskGroup() as group:

            def start(orders: Sequence[Order]) -> None:
                for story in map(Story, orders):
                    self.record.stories.append(story)
                    self._watching.append(group.create_task(planner.see_through(story)))

            with suppress(NoVictim):  # the checks then say which run is stuck, and which harm was not done
                for wave in waves:
                    await self._send(wave, start)
            _, stuck = await asyncio.wait(self._watching, timeout=STUCK_SECONDS)
            for task in stuck:
                task.cancel()

    async def _send(self, wave: Wave, start: Callable[[Sequence[Order]], None]) -> None:
        # One worker stays idle only while the other has the only run.
        is_alone = wave.harm == "kill an idle worker"
        before, after = (wave.orders[:1], wave.orders[1:]) if is_alone else (wave.orders, ())
        most = 0 if is_alone else max(0, MOST_UNDER_WAY - len(before))
        await until(lambda: sum(not task.done() for task in self._watching) <= most, "room for more runs")
        start(before)
        due = wave.after_calls * len(before)
        await until(lambda: sum(self.vendor.calls[order.mark] for order in before) >= due, "call")
        await self.harmer.do(wave.harm)
        start(after)
