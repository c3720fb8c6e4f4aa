"""Measures what the estimates rest on: each format's tokens by role, and its time at a vendor's pace.

    python benchmarks/estimates.py

It rewrites runs/spending/measured.json. All of it is simulated, and it takes about four minutes.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from formats import SAMPLES
from running import ROOT

TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
USUAL = tomllib.loads((ROOT / "providers/profiles.toml").read_text(encoding="utf-8"))["roles"]
ROLE_OF = {
    **{model: role for role, model in USUAL["anthropic"].items()},
    USUAL["openai"]["adversary"]: "adversary",
}


def obelus(home: str, *arguments: str) -> Any:
    env = {"PATH": os.environ["PATH"], "OBELUS_HOME": home, "OBELUS_PACE": "1"}
    command = [sys.executable, str(ROOT / "manage.py"), *arguments, "--json"]
    return json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)


def measure(home: str, name: str) -> dict[str, Any]:
    run = obelus(home, "debate", str(ROOT / "samples" / f"{SAMPLES[name]}.txt"), "--mode", name)
    by_role: dict[str, Counter[str]] = defaultdict(Counter)
    for call in run["calls"]:
        by_role[ROLE_OF[call["model"]]].update({kind: call[kind] for kind in TOKENS})
    return {"seconds": round(run["seconds"]), "tokens": by_role}


def main() -> None:
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(len(SAMPLES)) as threads:
        obelus(home, "runs")  # makes the database
        measured = dict(zip(SAMPLES, threads.map(partial(measure, home), SAMPLES), strict=True))
    (ROOT / "runs/spending/measured.json").write_text(json.dumps(measured, indent=2) + "\n")


if __name__ == "__main__":
    main()
