"""A supervised process group, seen from the supervisor.

Two pipes join them. The child's standard input is its *tether*, and closing it, on purpose or by
dying, stops the group. Its *pulse* carries heartbeats, and closes when its last process has gone.
"""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

from config import ROOT
from config.supervision.tether import GRACE_SECONDS

START_SECONDS = 60  # imports on a cold, busy machine
SILENCE_SECONDS = 10  # twenty missed heartbeats
RESTART_GAP_SECONDS = 5  # keeps a child that crashes as it starts from flooding the log


class Child:
    def __init__(self, title: str, module: str, *descriptors: int) -> None:
        """`module` is in this package. Its `main` is given the pulse, then the `descriptors`."""
        self.title = title
        self._module = module
        self._descriptors = descriptors
        self._start()

    def _start(self) -> None:
        self._pulse, their_end = os.pipe()
        passed = (their_end, *self._descriptors)
        search_path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        self._process = subprocess.Popen(
            [sys.executable, "-Pum", "config.supervision.tether", self._module, *map(str, passed)],
            env={**os.environ, "OBELUS_PROCESS": self._module, "PYTHONPATH": search_path},
            stdin=subprocess.PIPE,
            pass_fds=passed,
            start_new_session=True,
        )
        os.close(their_end)
        self._started_at = time.monotonic()
        self._heard_at: float | None = None
        self._is_stopped = False

    @property
    def has_started(self) -> bool:
        return self._heard_at is not None

    def fault(self) -> str | None:
        """What is wrong with the child, in words that follow its title."""
        if self._read_pulse(0):
            self._heard_at = time.monotonic()
        if self._process.poll() is not None:
            return "stopped"
        deadline = self._heard_at + SILENCE_SECONDS if self._heard_at else self._started_at + START_SECONDS
        return "got stuck" if time.monotonic() > deadline else None

    @property
    def may_restart(self) -> bool:
        return time.monotonic() > self._started_at + RESTART_GAP_SECONDS

    def restart(self) -> None:
        stop_together([self])
        self._start()

    def ask_to_stop(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    def finish_by(self, deadline: float) -> None:
        """Wait for the whole group until the deadline, and kill what is left."""
        if self._is_stopped:
            return
        while (left := deadline - time.monotonic()) > 0 and self._read_pulse(left) != b"":
            pass
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a dead group
            os.killpg(self._process.pid, signal.SIGKILL)
        self._is_stopped = True
        self._process.wait()
        os.close(self._pulse)

    def _read_pulse(self, seconds: float) -> bytes | None:
        """Heartbeats, or nothing once the pulse has closed, or None if the time ran out."""
        return os.read(self._pulse, 1 << 16) if select.select([self._pulse], [], [], seconds)[0] else None


def stop_together(children: list[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.finish_by(deadline)
