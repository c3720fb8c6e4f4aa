"""Times the dashboard, the list of runs and search, in an agency with 10,000 runs and a million events.

    python benchmarks/crowded.py

It takes about three minutes and a gigabyte of disk. Each time is a median, as a ratio to its goal.
"""

import subprocess
import sys
from pathlib import Path

from running import PAGE_GOAL_SECONDS, REQUESTS, ROOT, median_seconds, serving

PAGES = {
    "dashboard": "/",
    "runs": "/runs/",
    "runs, page 30": "/runs/?page=30",
    "runs, by title": "/runs/?title=porto",
    "search for a word in every document": "/search/?q=budget",
    "search for three prefixes": "/search/?q=subscr+port+med",
    "search for a rare word": "/search/?q=wc4ca423",
    "new run": "/new/",
    "review queue": "/review/",
}


def main() -> None:
    with serving() as (obelus, web):
        obelus("debate", str(ROOT / "samples/porto-e-bikes.txt"))
        subprocess.run([sys.executable, Path(__file__).with_name("crowd.py")], env=obelus.env, check=True)
        print("| page | time / 100 ms |\n|---|---|")
        for name, address in PAGES.items():
            seconds = median_seconds(lambda at=address: web.get(at).raise_for_status(), REQUESTS)  # type: ignore[misc]
            print(f"| {name} | {seconds / PAGE_GOAL_SECONDS:.2f} |")


if __name__ == "__main__":
    main()
