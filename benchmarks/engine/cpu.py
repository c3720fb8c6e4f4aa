"""CPU for each model call, beside LangGraph sending the same requests to the same simulator."""

import asyncio
import json
import subprocess
import sys
import venv
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psycopg
from platformdirs import user_cache_path
from psycopg.conninfo import make_conninfo

from benchmarks.engine import relay
from benchmarks.engine.bench import Bench, Row, require_done
from benchmarks.engine.machine import cpu_seconds
from config.postgres import layout

LIBRARIES = ("langgraph==1.3.6", "langgraph-checkpoint-postgres==3.3.1")
SAME_AS_OURS = ("anthropic", "openai", "psycopg", "psycopg-binary", "psycopg-pool")
DATABASE = "langgraph"
OVER_SECONDS = 5
WARMING_RUNS = 4  # so that each worker has read the recorded requests

Stages = list[list[dict[str, Any]]]


async def side_by_side(bench: Bench, runs: int = 20) -> list[Row]:
    python, (stages, mark) = _python_with_langgraph(), await _record(bench, "strategy")
    recorded = {"database": _new_database(), "stages": stages, "mark": mark, "over_seconds": OVER_SECONDS}
    relay.order_file().write_text(json.dumps(recorded))
    if _bodies(*await _record(bench, relay.NAME)) != _bodies(stages, mark):
        raise SystemExit("The relay does not send the requests that the strategy sent.")
    require_done(await bench.many(WARMING_RUNS, 1, mode=relay.NAME))
    engine, engines_database, share = await _against_langgraph(bench, python, recorded, relay.NAME, runs)
    whole, wholes_database, _ = await _against_langgraph(bench, python, recorded, "strategy", runs)
    return [
        Row("CPU per model call against LangGraph, like for like", engine, "at most 0.5x", share <= 0.5),
        Row("PostgreSQL's CPU for each of those calls", engines_database),
        Row("CPU per model call of a whole strategy, against the same LangGraph", whole),
        Row("PostgreSQL's CPU for each of those calls", wholes_database),
    ]


async def _against_langgraph(
    bench: Bench, python: Path, recorded: dict[str, Any], mode: str, runs: int
) -> tuple[str, str, float]:
    """The two sides' workers and their databases, in words; and the workers' ratio."""
    order = recorded | {"marks": [bench.vendor.new_brief()[0] for _ in range(runs + 1)]}  # one is to warm up
    graph = await asyncio.create_subprocess_exec(
        python,
        "-I",
        Path(__file__).with_name("graph.py"),
        env=bench.simulator.env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )

    async def tell(line: str) -> dict[str, Any]:
        assert graph.stdin
        assert graph.stdout
        graph.stdin.write(f"{line}\n".encode())
        return dict(json.loads(await graph.stdout.readline() or sys.exit("LangGraph failed, as said above.")))

    def counters() -> list[float]:
        databases = (bench.database_processes(name) for name in (layout.DATABASE, DATABASE))
        return list(map(cpu_seconds, (bench.machine.group("cluster"), *databases)))

    bench.simulator.pace = 0
    await tell(json.dumps(order))
    bench.simulator.pace, before = 1, counters()
    watched, theirs = await asyncio.gather(bench.many(runs, OVER_SECONDS, mode=mode), tell("go"))
    workers, our_database, their_database = (now - then for now, then in zip(counters(), before, strict=True))
    await graph.communicate(b"\n")
    require_done(watched)
    calls = sum(kind == "call" for run in watched for _, _, kind in run.events)

    def each(ours: float, langgraphs: float) -> tuple[str, float]:
        ours, langgraphs = 1000 * ours / calls, 1000 * langgraphs / theirs["calls"]
        return f"{ours:.1f} ms against {langgraphs:.1f} ms, {ours / langgraphs:.2f}x", ours / langgraphs

    result, share = each(workers, theirs["cpu_seconds"])
    return f"{result}, of {calls} and {theirs['calls']} calls", each(our_database, their_database)[0], share


def _bodies(stages: Stages, mark: str) -> list[str]:
    return sorted(
        json.dumps(call, sort_keys=True).replace(f"zq{mark}.", "") for stage in stages for call in stage
    )


async def _record(bench: Bench, mode: str) -> tuple[Stages, str]:
    """Obelus's own requests, in stages such as "round.1" and "section", and the mark in their brief."""
    bench.simulator.pace, bench.simulator.keep_requests = 0, True
    require_done([run := await bench.run(bench.agencies[0], mode=mode)])
    bench.simulator.keep_requests = False
    stages = defaultdict(list)
    for request in bench.simulator.requests:
        stage = request.step.removesuffix(".repair").rpartition(".")[0] or request.step
        stages[stage, request.step.endswith(".repair")].append({"step": request.step, "body": request.body})
    bench.simulator.reset()
    return list(stages.values()), run.mark


def _python_with_langgraph() -> Path:
    """In an environment of its own, made once. LangGraph is no dependency of Obelus."""
    folder = user_cache_path("obelus") / "langgraph"
    if not (python := folder / "bin" / "python").exists():
        venv.create(folder, with_pip=True)
    wanted = [*LIBRARIES, *(f"{name}=={version(name)}" for name in SAME_AS_OURS)]
    subprocess.run([python, "-m", "pip", "install", "-qq", *wanted], check=True, stdout=sys.stderr)
    return python


def _new_database() -> str:
    server = make_conninfo(host=str(layout.socket_folder()), port=layout.PORT, user=layout.SUPERUSER)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {DATABASE}")
    return make_conninfo(server, dbname=DATABASE)
