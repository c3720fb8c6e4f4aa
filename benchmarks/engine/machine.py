"""One `obelus up` or `obelus worker`, and what its processes use."""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO

import psutil

from benchmarks.running import Obelus
from config import ROOT


@dataclass(frozen=True)
class Machine:
    supervisor: psutil.Process
    url: str  # empty for workers alone
    sign_in_link: str

    def group(self, kind: str) -> list[psutil.Process]:
        """The processes of "web", "cluster" or "errands"."""
        children = [child for child in self.supervisor.children() if kind in child.cmdline()]
        return [process for child in children for process in (child, *child.children(recursive=True))]


@contextmanager
def machine(
    home: str, env: Mapping[str, str], *command: str, log: IO[bytes] | None = None
) -> Iterator[Machine]:
    obelus = Obelus(home)
    if "DJANGO_SETTINGS_MODULE" in env:  # which Obelus's own entry would set aside
        obelus.program, obelus.env["PYTHONPATH"] = [sys.executable, "-m", "django"], str(ROOT)
    with subprocess.Popen(
        [*obelus.program, *command], env=obelus.env | dict(env), stdout=subprocess.PIPE, stderr=log, text=True
    ) as process:
        try:
            if not (said := process.stdout.readline() if process.stdout else ""):
                sys.exit("Obelus did not start. Its reason is above.")
            address = re.search(r"(http://[^/]+)\S*", said)
            yield Machine(psutil.Process(process.pid), *(address.group(1, 0) if address else ("", "")))
        finally:
            process.terminate()


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """User and system time, with that of any children that have ended."""
    seconds = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def resident_megabytes(processes: Iterable[psutil.Process]) -> float:
    """A page that processes share is divided among them, where the system can tell, as Linux can."""
    sizes = (process.memory_full_info() for process in processes)
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6
