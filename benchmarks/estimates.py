"""Measures what the estimates rest on: tokens by role, and time at a vendor's pace.

    python -m benchmarks.estimates

Each format runs on its sample with the usual options, and again with one thing changed at a time.
It rewrites runs/spending/measured.json. All of it is simulated, and it takes about six minutes.
"""

import json
import time
import tomllib
from collections import Counter, defaultdict
from typing import Any

import httpx2

from benchmarks.running import serving
from briefs.samples import SAMPLES
from config import ROOT

TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
USUAL = tomllib.loads((ROOT / "providers/profiles.toml").read_text(encoding="utf-8"))["roles"]
ROLE_OF = {
    **{model: role for role, model in USUAL["anthropic"].items()},
    USUAL["openai"]["adversary"]: "adversary",
}
OPTIONS: dict[str, list[tuple[str, Any]]] = {  # those that change how much is said
    "strategy": [("rounds", 2)],
    "evaluate": [("rounds", 2)],
    "ideate": [("rounds", 2)],
    "council": [("rounds", 2), ("lean", True)],
    "panel": [("depth", "quick"), ("research", True)],
    "judged": [("rounds", 1), ("rounds", 3), ("advocate", False), ("baseline", True)],
}
FEWEST_SEATS = 4
BACKGROUND = "\nThe team has kept notes of earlier meetings, which hold nothing that is not said above." * 240
STAGGER_SECONDS = 4  # the runs mostly wait, so they overlap; but starts that crowd would slow one another


def start(web: httpx2.Client, name: str, text: str, **options: Any) -> dict[str, Any]:
    brief = web.post("/api/v1/briefs/", json={"text": text}).raise_for_status().json()["id"]
    run = web.post("/api/v1/runs/", json={"brief": brief, "format": name, **options}).raise_for_status()
    time.sleep(STAGGER_SECONDS)
    return {"id": run.json()["id"], "characters": len(text)}


def start_all(web: httpx2.Client, offered: dict[str, Any]) -> dict[str, dict[str, Any]]:
    name = offered["name"]
    text = (ROOT / "samples" / f"{SAMPLES[name]}.txt").read_text(encoding="utf-8")
    runs = {"usual": start(web, name, text), "characters": start(web, name, text + BACKGROUND)}
    for option, value in OPTIONS.get(name, ()):
        runs[f"{option}={value}".lower()] = start(web, name, text, **{option: value})
    seats = sorted(
        (seat for seat in offered["seats"] if seat["choosable"]), key=lambda s: not s["required_because"]
    )
    if usual := [seat["key"] for seat in seats if seat["usual"]]:
        roster = usual[:FEWEST_SEATS] if len(usual) > FEWEST_SEATS else [seat["key"] for seat in seats]
        runs["usual"]["seats"] = len(usual)
        runs["seats"] = start(web, name, text, roster=roster) | {"seats": len(roster)}
    return runs


def measure(web: httpx2.Client, started: dict[str, Any]) -> None:
    address = f"/api/v1/runs/{started.pop('id')}/"
    while web.get(f"{address}events/?after=999999").json()["status"] in ("queued", "running"):
        time.sleep(STAGGER_SECONDS)
    run = web.get(address).json()
    if run["status"] != "done":
        raise SystemExit(f"A {run['format']} run ended {run['status']}: {run['error']}")
    by_role: dict[str, Counter[str]] = defaultdict(Counter)
    for call in run["calls"]:
        by_role[ROLE_OF[call["model"]]].update({kind: call[kind] for kind in TOKENS})
    started |= {"seconds": round(run["seconds"]), "tokens": by_role}


def main() -> None:
    with serving(pace="1") as (_, web):
        offered = web.get("/api/v1/formats/").json()["results"]
        measured = {each["name"]: start_all(web, each) for each in reversed(offered)}
        for runs in measured.values():
            for started in runs.values():
                measure(web, started)
    formats = (
        f'  "{name}": {{\n'
        + ",\n".join(f'    "{key}": {json.dumps(run)}' for key, run in runs.items())
        + "\n  }"
        for name, runs in reversed(measured.items())
    )
    (ROOT / "runs/spending/measured.json").write_text("{\n" + ",\n".join(formats) + "\n}\n")


if __name__ == "__main__":
    main()
