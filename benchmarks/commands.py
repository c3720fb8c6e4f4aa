"""Times whole processes: the commands that call no model, and a later start of the server."""

import json
import tempfile
import time
from functools import partial

from benchmarks.inputs import brief_of
from benchmarks.running import Obelus
from benchmarks.tables import of_goal, table
from benchmarks.timing import COMMAND_GOAL_SECONDS, timed

REPEATS = 3


def seconds_to_start(obelus: Obelus) -> float:
    start = time.perf_counter()
    with obelus.up():
        return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        obelus = Obelus(home)
        with obelus.up():
            obelus("examples", "strategy")
            run, saved = json.loads(obelus("runs", "--json"))[0]["id"], f"{home}/saved.obelus"
            work = {
                "--help": partial(obelus, "--help"),
                "scan, a page": partial(obelus, "scan", "-", text=brief_of(pages=1)),
                "scan, 10 pages": partial(obelus, "scan", "-", text=brief_of(pages=10)),
                "scan, 30 pages": partial(obelus, "scan", "-", text=brief_of(pages=30)),
                "runs": partial(obelus, "runs"),
                "usage": partial(obelus, "usage"),
                "whatif": partial(obelus, "whatif", run, "budget=280000"),
                "export --as md": partial(obelus, "export", run, "--as", "md"),
                "save": partial(obelus, "save", run, "-o", saved),
            }
            times = {name: timed(obelus, do, REPEATS) for name, do in work.items()}
        start = seconds_to_start(obelus)
    rows = (
        [name, *(of_goal(each, COMMAND_GOAL_SECONDS) for each in (took.median, took.processor))]
        for name, took in times.items()
    )
    print(table(("time / 1 s", "median", "processor"), rows))
    print(f"A later `up` prints its link after {start:.1f} s.\n")


if __name__ == "__main__":
    main()
