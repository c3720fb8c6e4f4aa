"""An Obelus of a benchmark's own, on the simulator: it uses no key and touches none of your data."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2

ROOT = Path(__file__).resolve().parent.parent
_IMPORTERS_HOME = tempfile.TemporaryDirectory()
PAGE_GOAL_SECONDS = 0.1
COMMAND_GOAL_SECONDS = 1.0
REQUESTS, COMMANDS = 21, 3
SAMPLES = {
    "strategy": "porto-e-bikes",
    "evaluate": "meal-kit-campaign",
    "ideate": "language-app-ideas",
    "council": "meal-kits-council",
    "panel": "car-free-centre-topic",
    "judged": "four-day-week-motion",
    "campaign": "mattress-launch",
}
STAGGER_SECONDS = 5  # the runs mostly wait, so they overlap; but each start is seconds of imports


def sample_command(name: str) -> list[str]:
    """That of the example. Its judged debate names who opens, so that the recorded replies fit."""
    brief, opens = ROOT / "samples" / f"{SAMPLES[name]}.txt", ["--opens", "proponent"] * (name == "judged")
    return ["debate", str(brief), "--mode", name, *opens, "--json"]


def set_up_django() -> None:
    """For a benchmark that imports Obelus. The commands that it runs have homes of their own."""
    import django

    sys.path.insert(0, str(ROOT))
    os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "OBELUS_HOME": _IMPORTERS_HOME.name}
    django.setup()


def median_seconds(work: Callable[[], object], times: int) -> float:
    work()  # the first pays for imports and caches
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


class Obelus:
    def __init__(self, home: str, pace: str = "0") -> None:
        self.env = {"PATH": os.environ["PATH"], "OBELUS_HOME": home, "OBELUS_PACE": pace}
        self.program = [sys.executable, str(ROOT / "manage.py")]

    def __call__(self, *arguments: str, text: str = "", **env: str) -> str:
        command = [*self.program, *arguments]
        return subprocess.run(
            command, env=self.env | env, input=text, capture_output=True, text=True, check=True
        ).stdout


@contextmanager
def serving(pace: str = "0") -> Iterator[tuple[Obelus, httpx2.Client]]:
    """The command line, and a client that is signed in to the pages and has a key for the API."""
    with tempfile.TemporaryDirectory() as home:
        obelus = Obelus(home, pace)
        command = [*obelus.program, "up", "--port", "0"]
        with subprocess.Popen(command, env=obelus.env, stdout=subprocess.PIPE, text=True) as up:
            try:
                link = re.search(r"(http://[^/]+)\S+", up.stdout.readline() if up.stdout else "")
                if link is None:
                    sys.exit("Obelus did not start. Its reason is above.")
                headers = {"Authorization": f"Bearer {obelus('key').strip()}"}
                with httpx2.Client(base_url=link[1], headers=headers, trust_env=False) as web:
                    web.get(link[0])
                    yield obelus, web
            finally:
                up.terminate()
