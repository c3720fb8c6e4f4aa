"""Runs each format on its sample at a vendor's pace, then times its pages and its JSON.

    python benchmarks/formats.py

Model time and cost are simulated. It takes about four minutes.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import httpx2
from running import (
    PAGE_GOAL_SECONDS,
    REQUESTS,
    ROOT,
    SAMPLES,
    STAGGER_SECONDS,
    Obelus,
    median_seconds,
    serving,
)

ADDRESSES = {"run page": "/runs/{}/", "document": "/runs/{}/document/", "API": "/api/v1/runs/{}/"}


def about_calls(run: dict[str, Any]) -> list[str]:
    calls, seconds = run["calls"], run["seconds"]
    claude = [call for call in calls if "claude" in call["model"]]
    read = sum(call["cache_read_tokens"] for call in claude)
    sent = read + sum(call["input_tokens"] + call["cache_write_tokens"] for call in claude)
    in_turn = sum(call["seconds"] for call in calls)
    return [
        f"{seconds:.0f} s",
        f"${run['cost_usd']:.2f}",
        str(len(calls)),
        f"{in_turn / seconds:.1f}x",
        f"{read / sent:.0%}",
    ]


def run_sample(obelus: Obelus, name: str, place: int) -> Any:
    time.sleep(place * STAGGER_SECONDS)
    brief = str(ROOT / "samples" / f"{SAMPLES[name]}.txt")
    return json.loads(obelus("debate", brief, "--mode", name, "--json", OBELUS_PACE="1"))


def fetch(web: httpx2.Client, address: str) -> None:
    web.get(address).raise_for_status()


def main() -> None:
    columns = ["format", "time", "cost", "calls", "calls' time / run's", "cache reads", *ADDRESSES]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    with serving() as (obelus, web):
        with ThreadPoolExecutor(len(SAMPLES)) as pool:
            runs = list(pool.map(partial(run_sample, obelus), SAMPLES, range(len(SAMPLES))))
        for name, run in zip(SAMPLES, runs, strict=True):
            times = (
                median_seconds(partial(fetch, web, a.format(run["id"])), REQUESTS) for a in ADDRESSES.values()
            )
            ratios = [f"{seconds / PAGE_GOAL_SECONDS:.2f}" for seconds in times]
            print(f"| {' | '.join([name, *about_calls(run), *ratios])} |", flush=True)


if __name__ == "__main__":
    main()
