"""Times what users do, through the command line, the API and the pages, on a small brief and a large one.

    python benchmarks/doors.py

Each time is a median, printed as a ratio to its goal.
"""

import json
from collections.abc import Callable

import httpx2
from running import (
    COMMAND_GOAL_SECONDS,
    COMMANDS,
    PAGE_GOAL_SECONDS,
    REQUESTS,
    ROOT,
    Obelus,
    median_seconds,
    serving,
)

SMALL = (ROOT / "samples/porto-e-bikes.txt").read_text(encoding="utf-8")
ROW = "Zone {0} had {1:,} trips last year, and {2}% of its residents say that they would try a bike.\n"
LARGE = SMALL + "\n" + "".join(ROW.format(chr(65 + n % 26), 1_000 + 37 * n, n % 60 + 5) for n in range(1_000))


def time_doors(obelus: Obelus, web: httpx2.Client, brief: str) -> dict[str, tuple[float, float]]:
    """Seconds taken and the goal, by what was done."""
    settled = ("--market", "Porto", "--product", "e-bikes", "--objective", "12,000 subscribers")
    run = json.loads(obelus("debate", "-", *settled, "--budget", "EUR 350k", "--json", text=brief))["id"]
    page, api = f"/runs/{run}/", f"/api/v1/runs/{run}/"
    requests: dict[str, Callable[[], httpx2.Response]] = {
        "page: dashboard": lambda: web.get("/"),
        "page: runs": lambda: web.get("/runs/"),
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


def main() -> None:
    with serving() as (obelus, web):
        small, large = (time_doors(obelus, web, brief) for brief in (SMALL, LARGE))
    print(f"| time / goal | goal | one line | {len(LARGE):,} characters |\n|---|---|---|---|")
    for name, (seconds, goal) in small.items():
        print(f"| {name} | {goal * 1000:.0f} ms | {seconds / goal:.2f} | {large[name][0] / goal:.2f} |")


if __name__ == "__main__":
    main()
