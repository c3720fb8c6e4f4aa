"""Kills, freezes and misleads an Obelus of its own under load, and checks what is left."""

import argparse
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.running import set_up_django


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="default: a new one")
    parser.add_argument("--runs", type=int, default=210, help="default: 210")
    parser.add_argument("--rounds", type=int, default=7, help="each has every kind of blow; default: 7")
    return parser.parse_args()


def main() -> None:
    asked = parse()
    set_up_django()

    from benchmarks.faults.checks import breaches
    from benchmarks.faults.plan import HARMS, plan
    from benchmarks.faults.report import report
    from benchmarks.faults.trial import hold_trial

    if not 0 < asked.rounds * len(HARMS) <= asked.runs:
        sys.exit(f"Give at least one round, and at least {len(HARMS)} runs for each.")
    home, began = Path(tempfile.mkdtemp(prefix="obelus-faults-")), time.monotonic()
    print(f"Seed {asked.seed}, at a load of {os.getloadavg()[0]:.1f}, in {home}", file=sys.stderr)
    record = hold_trial(home, plan(asked.seed, asked.runs, asked.rounds))
    found = breaches(record)
    print(f"Seed {asked.seed}: {time.monotonic() - began:.0f} s on {os.cpu_count()} cores.\n")
    print(report(record, found))
    if any(found.values()):
        sys.exit(f"Its database and its log are kept in {home}.")
    shutil.rmtree(home)


if __name__ == "__main__":
    main()
