"""An Obelus of a benchmark's own, on the simulator: it uses no key and touches none of your data."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

from briefs.samples import SAMPLES
from config import ROOT

_IMPORTERS_HOME = tempfile.TemporaryDirectory()
STAGGER_SECONDS = 5  # the runs mostly wait, so they overlap; but each start is seconds of imports
PATIENCE_SECONDS = 120


def sample_command(name: str) -> list[str]:
    """That of the example. Its judged debate names who opens, so that the recorded replies fit."""
    brief, opens = ROOT / "samples" / f"{SAMPLES[name]}.txt", ["--opens", "proponent"] * (name == "judged")
    return ["debate", str(brief), "--mode", name, *opens, "--json"]


def set_up_django(home: str = _IMPORTERS_HOME.name) -> None:
    """For a benchmark that imports Obelus."""
    import django

    for variable in ("DATABASE_URL", "DATABASE_ADMIN_URL"):
        os.environ.pop(variable, None)
    os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "OBELUS_HOME": home}
    django.setup()


class Obelus:
    def __init__(self, home: str, pace: str = "0") -> None:
        self.home = home
        self.env = {"PATH": os.environ["PATH"], "OBELUS_HOME": home, "OBELUS_PACE": pace}
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self._servers: list[psutil.Process] = []

    def __call__(self, *arguments: str, text: str = "", **env: str) -> str:
        command = [*self.program, *arguments]
        done = subprocess.run(
            command, env=self.env | env, input=text, capture_output=True, text=True, check=False
        )
        if done.returncode:
            sys.exit(f"obelus {arguments[0]} failed: {done.stderr}")
        return done.stdout

    @contextmanager
    def up(self) -> Iterator[str]:
        """Gives the sign-in link, as soon as it is printed."""
        command = [*self.program, "up", "--port", "0"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as up:
            try:
                link = re.search(r"http://\S+", up.stdout.readline() if up.stdout else "")
                if link is None:
                    sys.exit("Obelus did not start. Its reason is above.")
                postgres = Path(self.home, "postgres/data/postmaster.pid").read_text().split()[0]
                self._servers = [psutil.Process(up.pid), psutil.Process(int(postgres))]
                yield link[0]
            finally:
                self._servers = []
                up.terminate()

    def processor_seconds(self) -> float:
        """So far, by its servers, its database and the commands that have ended."""
        total = sum(psutil.Process().cpu_times()[2:4])
        for process in {each for server in self._servers for each in (server, *server.children(True))}:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total


@contextmanager
def signed_in(link: str) -> Iterator[httpx2.Client]:
    origin = httpx2.URL(link).copy_with(path="/")
    with httpx2.Client(base_url=origin, timeout=PATIENCE_SECONDS, trust_env=False) as web:
        web.get(link)
        yield web


@contextmanager
def serving(pace: str = "0", home: str = "", **env: str) -> Iterator[tuple[Obelus, httpx2.Client]]:
    """The command line, and a client that is signed in to the pages and has a key for the API."""
    with tempfile.TemporaryDirectory() as new_home:
        obelus = Obelus(home or new_home, pace)
        obelus.env |= env
        with obelus.up() as link, signed_in(link) as web:
            web.headers["Authorization"] = f"Bearer {obelus('key').strip()}"
            yield obelus, web
