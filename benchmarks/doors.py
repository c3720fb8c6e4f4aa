"""Times what users do, through the command line, the API and the pages, on a small brief and a large one.

    python benchmarks/doors.py

It starts an Obelus of its own on the simulator, so it uses no key and touches none of your data.
Each time is a median, printed as a ratio to its goal.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2

ROOT = Path(__file__).resolve().parent.parent
SMALL = (ROOT / "samples/porto-e-bikes.txt").read_text(encoding="utf-8")
ROW = "Zone {0} had {1:,} trips last year, and {2}% of its residents say that they would try a bike.\n"
LARGE = SMALL + "\n" + "".join(ROW.format(chr(65 + n % 26), 1_000 + 37 * n, n % 60 + 5) for n in range(1_000))
PAGE_GOAL_SECONDS = 0.1
COMMAND_GOAL_SECONDS = 1.0
REQUESTS, COMMANDS = 21, 3


def median_seconds(work: Callable[[], object], times: int) -> float:
    work()  # the first pays for imports and caches
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


class Obelus:
    def __init__(self, home: str) -> None:
        self.env = {"PATH": os.environ["PATH"], "OBELUS_HOME": home, "OBELUS_PACE": "0"}
        self.program = [sys.executable, str(ROOT / "manage.py")]

    def __call__(self, *arguments: str, text: str = "", **env: str) -> str:
        command = [*self.program, *arguments]
        return subprocess.run(
            command, env=self.env | env, input=text, capture_output=True, text=True, check=True
        ).stdout


def time_doors(obelus: Obelus, web: httpx2.Client, brief: str) -> dict[str, tuple[float, float]]:
    """Seconds taken and the goal, by what was done."""
    settled = ("--market", "Porto", "--product", "e-bikes", "--objective", "12,000 subscribers")
    run = json.loads(obelus("debate", "-", *settled, "--budget", "EUR 350k", "--json", text=brief))["id"]
    page, api = f"/runs/{run}/", f"/api/v1/runs/{run}/"
    requests: dict[str, Callable[[], httpx2.Response]] = {
        "page: runs": lambda: web.get("/"),
        "page: debate": lambda: web.get(page),
        "page: document": lambda: web.get(f"{page}document/"),
        "page: what-if": lambda: web.get(f"{page}document/?A1=25&budget=280000"),
        "page: a figure's chain": lambda: web.get(f"{page}figures/A1/"),
        "API: runs": lambda: web.get("/api/v1/runs/"),
        "API: run": lambda: web.get(api),
        "API: what-if": lambda: web.post(f"{api}whatif/", json={"values": {"A1": 25, "budget": 280_000}}),
        "API: Markdown": lambda: web.get(f"{api}export/md/"),
    }
    commands: dict[str, Callable[[], str]] = {
        "command: runs": lambda: obelus("runs"),
        "command: whatif": lambda: obelus("whatif", run, "A1=25"),
        "command: scan": lambda: obelus("scan", "-", text=brief),
    }
    times = {
        name: (median_seconds(lambda send=send: send().raise_for_status(), REQUESTS), PAGE_GOAL_SECONDS)  # type: ignore[misc]
        for name, send in requests.items()
    }
    return times | {
        name: (median_seconds(do, COMMANDS), COMMAND_GOAL_SECONDS) for name, do in commands.items()
    }


def describe_strategy(run: dict[str, Any]) -> str:
    claude = [call for call in run["calls"] if "claude" in call["model"]]
    read = sum(call["cache_read_tokens"] for call in claude)
    sent = read + sum(call["input_tokens"] + call["cache_write_tokens"] for call in claude)
    in_turn = sum(call["seconds"] for call in run["calls"])
    return (
        f"A simulated strategy at real pace: {run['seconds']:.0f} s and ${run['cost_usd']:.2f}. "
        f"Its {len(run['calls'])} calls add up to {in_turn / run['seconds']:.1f}x that time. "
        f"Cache reads are {read / sent:.0%} of Claude's input."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        obelus = Obelus(home)
        command = [*obelus.program, "up", "--port", "0"]
        with subprocess.Popen(command, env=obelus.env, stdout=subprocess.PIPE, text=True) as up:
            try:
                link = re.search(r"(http://[^/]+)\S+", up.stdout.readline() if up.stdout else "")
                if link is None:
                    sys.exit("Obelus did not start. Its reason is above.")
                headers = {"Authorization": f"Bearer {obelus('key').strip()}"}
                with httpx2.Client(base_url=link[1], headers=headers, trust_env=False) as web:
                    web.get(link[0])
                    small, large = (time_doors(obelus, web, brief) for brief in (SMALL, LARGE))
                print(f"| time / goal | goal | one line | {len(LARGE):,} characters |\n|---|---|---|---|")
                for name, (seconds, goal) in small.items():
                    ratios = f"{seconds / goal:.2f} | {large[name][0] / goal:.2f}"
                    print(f"| {name} | {goal * 1000:.0f} ms | {ratios} |")
                print(
                    describe_strategy(
                        json.loads(obelus("debate", "-", "--json", text=SMALL, OBELUS_PACE="1"))
                    )
                )
            finally:
                up.terminate()


if __name__ == "__main__":
    main()
