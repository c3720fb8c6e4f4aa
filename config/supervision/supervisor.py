"""The loop that keeps children, the database and the runs going."""

import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from django.db import OperationalError, connection

from config.environment import is_database_embedded
from config.postgres.server import revive
from config.supervision.child import START_SECONDS, Child, stop_together
from runs.workers import summon_if_needed

TICK_SECONDS = 1  # the longest that a run with no driver goes unnoticed
START_POLL_SECONDS = 0.05

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self._last_trouble = ""

    def start_workers(self) -> None:
        self.children.append(Child("The workers", "cluster"))

    def start_web(self, listener: int) -> None:
        self.children.append(Child("The web app", "web", listener))

    def wait_until_ready(self, is_serving: Callable[[], bool] = lambda: True) -> None:
        """A child that cannot even start would fail the same way again, so that ends the command."""
        deadline = time.monotonic() + START_SECONDS
        while True:
            for child in self.children:
                if fault := child.fault():
                    sys.exit(f"{child.title} {fault} while starting. Any reason given is above.")
            if all(child.has_started for child in self.children) and is_serving():
                return
            if time.monotonic() > deadline:
                sys.exit(f"Obelus was not ready after {START_SECONDS} seconds. Any reason given is above.")
            time.sleep(START_POLL_SECONDS)

    def run_forever(self) -> None:
        self.children.append(Child("The errand workers", "errands"))  # only now, since nobody waits for them
        while True:
            for child in self.children:
                if (fault := child.fault()) and child.may_restart:
                    logger.warning("%s %s; restarting.", child.title, fault)
                    child.restart()
            try:
                _attend_to_runs()
                self._last_trouble = ""
            except Exception as trouble:  # whatever it is, the web app and the workers should carry on
                connection.close()
                if str(trouble) != self._last_trouble:
                    is_outage = isinstance(trouble, OperationalError)
                    logger.error("Cannot look for waiting runs: %s", trouble, exc_info=not is_outage)
                self._last_trouble = str(trouble)
            time.sleep(TICK_SECONDS)


def _attend_to_runs() -> None:
    try:
        summon_if_needed()
    except OperationalError:
        if is_database_embedded():
            revive()
        raise


@contextmanager
def supervising() -> Iterator[Supervisor]:
    """Ctrl-C, SIGTERM and SIGHUP end the block quietly. However it ends, the children are stopped."""
    signal.signal(signal.SIGINT, _interrupt_once)  # even in a shell's background job, which ignores it
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, _interrupt_once)
    supervisor = Supervisor()
    try:
        with suppress(KeyboardInterrupt):
            yield supervisor
    finally:
        stop_together(supervisor.children)


def _interrupt_once(number: int, frame: FrameType | None) -> None:
    """A second Ctrl-C must not cut the stopping short."""
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: None)
    raise KeyboardInterrupt
