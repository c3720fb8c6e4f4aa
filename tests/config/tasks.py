"""Tasks for a real cluster to run. Each reports through a file."""

import os
import signal
import threading
from pathlib import Path


def report_pid(file):
    draft = Path(f"{file}.draft")
    draft.write_text(str(os.getpid()))
    draft.rename(file)


def work_until_terminated(started, released):
    """As a driver does."""
    terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    report_pid(started)
    terminated.wait()
    report_pid(released)


def ignore_termination(started):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    report_pid(started)
    threading.Event().wait()


def fail(message):
    raise ValueError(message)
