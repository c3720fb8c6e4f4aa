"""Lists the benchmarks, or runs some. Each starts an Obelus of its own, and touches none of your data."""

import subprocess
import sys

from config import ROOT

USAGE = """usage: python -m benchmarks PART...     run these, one after another
       python -m benchmarks quick       the first group, in a few minutes
       python -m benchmarks all         the first two groups
       python -m benchmarks.PART --help for a part that takes options"""
QUICK = {
    "crowded": "every list and a run's pages, with 10,000 runs and a million events stored",
    "doors": "each feature through the pages, the API and commands, at its usual size and ten times that",
    "commands": "how long commands take, and a later start of the server",
    "webhooks": "how soon an event reaches two receivers, and twenty",
    "uploads": "time and memory to read a PDF and a deck of 200 pages",
}
LONG = {
    "exporting": "every export of each example, and a live socket while PDFs are made",
    "engine": "processor time for each model call, and hundreds of runs at once",
    "faults": "kills and freezes Obelus during 210 runs, and checks what is left",
    "pipeline": "the time and cost of a run, against a plain pipeline",
}
BY_NAME_ONLY = {
    "scanner": "scores the figure scanner on labelled sentences",
    "claims": "scores the wording check on labelled copy",
    "estimates": "rewrites runs/spending/measured.json, which estimates rest on",
    "examples": "rewrites samples/examples, by playing their replies through today's code",
}
GROUPS = {"quick": [*QUICK], "all": [*QUICK, *LONG]}


def overview() -> str:
    groups = (QUICK, LONG, BY_NAME_ONLY)
    listed = ("\n".join(f"  {name:<11}{does}" for name, does in group.items()) for group in groups)
    return "\n\n".join([USAGE, *listed])


def main(asked: list[str]) -> None:
    if not asked or {"-h", "--help"} & set(asked):
        print(overview())
        return
    parts = [part for name in asked for part in GROUPS.get(name, [name])]
    if unknown := [part for part in parts if part not in QUICK | LONG | BY_NAME_ONLY]:
        sys.exit(f"There is no part {unknown[0]!r}.\n\n{overview()}")
    failed = []
    for part in parts:
        print(f"## {part}\n", flush=True)
        # A process each, since Django is set up once in a process, and for one home.
        if subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], cwd=ROOT, check=False).returncode:
            failed.append(part)
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
