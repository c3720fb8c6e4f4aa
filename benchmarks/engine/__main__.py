"""Measures the engine on the simulator, in about fifteen minutes. docs/performance.md gives the method."""

import argparse
import asyncio
import os
import sys

import uvloop

from benchmarks.running import set_up_django
from config.supervision.tether import allow_many_sockets

ROWS = ("start", "cpu", "screen", "crowd", "machines", "rate", "fair")  # the last replaces the workers
USUAL_ROWS = tuple(row for row in ROWS if row != "rate")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.engine", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=USUAL_ROWS, help="default: all but rate")
    parser.add_argument("--runs", type=int, help="for a trial: this many in place of each row's own number")
    return parser.parse_args()


def main() -> None:
    asked = parse()
    for variable in [name for name in os.environ if name.startswith("OBELUS_")]:
        del os.environ[variable]  # none of your settings reach it
    allow_many_sockets()
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # the simulator and viewers share the cores
    set_up_django()

    from benchmarks.engine import cpu, load, machines, rates
    from benchmarks.engine.bench import open_bench
    from benchmarks.tables import table

    measures = {
        "start": load.start,
        "cpu": cpu.side_by_side,
        "screen": load.screen,
        "crowd": load.crowd,
        "machines": machines.lose_one,
        "fair": load.fair,
        "rate": rates.limited,
    }
    sized = {"runs": asked.runs} if asked.runs else {}
    rows = []
    with open_bench() as bench:
        for name in (name for name in ROWS if name in asked.only):
            print(f"Measuring {name}, at a load of {os.getloadavg()[0]:.1f}", file=sys.stderr)
            for row in asyncio.run(measures[name](bench, **sized)):
                print(f"  {row.measure}: {row.result}", file=sys.stderr)
                rows.append(row.cells)
    print(f"Model time is simulated. The machine has {os.cpu_count()} cores.\n")
    print(table(("measure", "result", "target"), rows))


if __name__ == "__main__":
    main()
