"""The rows that time runs: one on an idle worker, fifty on screen, two hundred, and one among a hundred."""

import asyncio
import os
import time
from dataclasses import replace
from statistics import median, quantiles

from benchmarks.engine.bench import Bench, Row, Watched, require_done
from benchmarks.engine.machine import cpu_seconds, machine, resident_megabytes
from providers.endpoints import CONCURRENCY

IDLE_SECONDS = 0.7  # for the last shift to end


async def start(bench: Bench, runs: int = 7) -> list[Row]:
    waits = []
    for _ in range(runs):
        await asyncio.sleep(IDLE_SECONDS)
        run = await bench.run(bench.agencies[0], until=lambda run: _has_asked(bench, run, "intake"))
        waits.append(min(at for at, _ in bench.vendor.asked[run.mark].values()) - run.started_at)
    result = f"median {median(waits) * 1000:.0f} ms, worst {max(waits) * 1000:.0f} ms of {runs}"
    return [Row("start to first model request", result, "under 300 ms", max(waits) < 0.3)]


async def screen(bench: Bench, runs: int = 50) -> list[Row]:
    """Only the debate is streamed to the page, so each run is stopped when its decision is asked for."""
    watched = await bench.many(runs, 10, until=lambda run: _has_asked(bench, run, "decision"))
    result, slow = _delays(watched)
    return [Row(f"token to screen, {runs} runs live", result, "95% within 100 ms", slow <= 0.1)]


async def crowd(bench: Bench, runs: int = 200) -> list[Row]:
    require_done([lone := await bench.run(bench.agencies[0])])
    workers, before = bench.machine.group("cluster"), _cpu_by_part(bench)
    running, megabytes = asyncio.create_task(bench.many(runs, 60)), 0.0
    while not (await asyncio.wait([running], timeout=2))[0]:
        megabytes = max(megabytes, resident_megabytes(workers))
    watched = running.result()
    done, seconds = sum(run.status == "done" for run in watched), [run.seconds for run in watched]
    spent = (f"{part} {(now - before[part]) / runs:.2f} s" for part, now in _cpu_by_part(bench).items())
    adopted = sum(len(run.drivers) > 1 for run in watched)
    times = median(seconds) / lone.seconds
    result = (
        f"{median(seconds):.0f} s against {lone.seconds:.0f} s, {times:.2f}x; slowest {max(seconds):.0f} s"
    )
    return [
        Row(
            f"{runs} strategies at once",
            f"{done} finished; {adopted} changed driver",
            "all finish",
            done == runs,
        ),
        Row("their median against a lone run", result, "within 1.25x", times <= 1.25),
        Row("the workers' memory at its peak", f"{megabytes:.0f} MB", "under 1 GB", megabytes < 1000),
        Row("CPU for each of those runs", ", ".join(spent)),
        Row("token to screen meanwhile", _delays(watched)[0]),
    ]


async def fair(bench: Bench, runs: int = 100) -> list[Row]:
    """On workers of its own, whose key has the usual number of places. Timed up to the decision."""
    home, (small, large, *_) = os.environ["OBELUS_HOME"], bench.agencies
    bench.machine.supervisor.terminate()
    with machine(home, bench.simulator.env, "up", "--port", "0") as usual:
        bench.machine = usual
        await bench.warm_up()
        alone = await bench.run(small, until=lambda run: _has_asked(bench, run, "decision"))
        is_over = asyncio.Event()
        backlog = asyncio.create_task(
            replace(bench, agencies=[large]).many(runs, 10, until=lambda _: is_over.is_set())
        )
        await asyncio.sleep(12)
        beside = await bench.run(small, until=lambda run: _has_asked(bench, run, "decision"))
        is_over.set()
        await backlog
    measure = f"one agency's debate beside another's {runs} runs, {CONCURRENCY} places a worker"
    return [Row(measure, f"{beside.seconds:.0f} s against {alone.seconds:.0f} s alone", "not starved")]


def _has_asked(bench: Bench, run: Watched, step: str) -> bool:
    return step in bench.vendor.asked[run.mark]


def _delays(watched: list[Watched]) -> tuple[str, float]:
    delays = [delay for run in watched for delay in run.delays]
    slow = quantiles(delays, n=20)[-1]
    return f"median {median(delays) * 1000:.0f} ms, 95% {slow * 1000:.0f} ms, of {len(delays):,} chunks", slow


def _cpu_by_part(bench: Bench) -> dict[str, float]:
    return {
        "workers": cpu_seconds(bench.machine.group("cluster")),
        "web": cpu_seconds(bench.machine.group("web")),
        "PostgreSQL": cpu_seconds(bench.database_processes()),
        "simulator and viewers": time.process_time(),
    }
