"""Tasks for a real cluster to run. Each reports through a file."""

import asyncio
import os
import signal
import threading
from pathlib import Path
from unittest.mock import patch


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


def hang_twice(folder):
    attempt = next(name for name in ("first", "second", "third") if not Path(folder, name).exists())
    if attempt == "second":
        signal.alarm(0)  # it waits to be killed
    report_pid(Path(folder, attempt))
    if attempt != "third":
        threading.Event().wait()


def drive_for_ever(started, grown_old, seconds):
    from runs.workers import drive_runs

    async def endless_shift():
        report_pid(started)
        await asyncio.sleep(float(seconds))
        report_pid(grown_old)
        await asyncio.Event().wait()

    with patch("runs.driver.work_shift", endless_shift):
        drive_runs()


def fail(message):
    raise ValueError(message)
