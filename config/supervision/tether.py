"""Where every supervised child begins: `python -m config.supervision.tether MODULE PULSE [DESCRIPTOR…]`."""

import logging
import multiprocessing
import os
import resource
import select
import signal
import sys
import time
from contextlib import suppress
from importlib import import_module

from config.cli import collect_less_often, refuse

TETHER = 0  # standard input
GRACE_SECONDS = 3  # a driver releases its runs in a few queries; one that takes longer loses them by lease
HEARTBEAT_SECONDS = 0.5  # django-q2's own guard cycle
OPEN_FILES = 10_240  # the most that macOS gives; a shell's 256 or 1,024 are a few hundred viewers or calls


def beat(pulse: int) -> None:
    with suppress(BlockingIOError, BrokenPipeError):  # the supervisor is suspended, or gone
        os.write(pulse, b".")


def is_cut(wait_seconds: float | None = 0) -> bool:
    """Nothing is ever written to the tether, so it is readable only once it has closed."""
    return bool(select.select([TETHER], [], [], wait_seconds)[0])


def stop_group_when_cut(descriptors: list[int]) -> None:
    """Leave a small process in the group to stop it, so that this needs no living supervisor.

    A thread would not do: the cluster forks, and its leader is the first to die of SIGTERM.
    """
    if os.fork():
        return
    try:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        for descriptor in descriptors:
            os.close(descriptor)
        is_cut(wait_seconds=None)
        os.killpg(0, signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
    finally:
        os.killpg(0, signal.SIGKILL)


def allow_many_sockets() -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def main(module: str, descriptors: list[int]) -> None:
    stop_group_when_cut(descriptors)
    allow_many_sockets()
    os.set_blocking(descriptors[0], False)
    multiprocessing.set_start_method("fork")  # django-q2 forks anyway; its locks must be made to match

    import django

    from accounts.errors import Refused
    from config.logs import log_uncaught_errors

    collect_less_often()
    django.setup()
    logging.captureWarnings(True)
    log_uncaught_errors()
    try:
        import_module(f"config.supervision.{module}").main(*descriptors)
    except Refused as refusal:
        refuse(str(refusal))


if __name__ == "__main__":
    main(sys.argv[1], [int(descriptor) for descriptor in sys.argv[2:]])
