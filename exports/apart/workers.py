"""A few warm workers, each of which renders one file at a time. Asking one blocks the thread that asks."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from queue import Empty, LifoQueue

from django.db import connection
from django.utils.module_loading import import_string

from accounts.errors import Refused

MOST_WORKERS = 2
LIMIT_SECONDS = 60  # ten times what a PDF of a hundred pages takes
LONGEST_WAIT_SECONDS = 30
FILES_PER_WORKER = 200  # ReportLab keeps every font that it has embedded


class Worker:
    """Its process starts when it is first needed, and again after it has been stopped."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.line: Connection
        self.files_left = 0

    def start(self) -> None:
        if self.process and self.process.poll() is None and self.files_left:
            return
        self.stop()
        self.line, far_end = Pipe()
        env = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "OBELUS_PROCESS": "",
        }
        with far_end:
            command = [sys.executable, "-P", "-m", "exports.apart", str(far_end.fileno())]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[far_end.fileno()], env=env
            )
        self.files_left = FILES_PER_WORKER

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
            self.line.close()
            self.process = None

    def render(self, renderer: str, *arguments: object) -> bytes:
        self.start()
        self.files_left -= 1
        try:
            self.line.send((renderer, arguments))
            answer: bytes | Exception | None = self.line.recv() if self.line.poll(LIMIT_SECONDS) else None
        except (EOFError, OSError):
            self.stop()
            raise Refused("The export was interrupted. Try it again.") from None
        if answer is None:
            self.stop()
            raise Refused(f"The export took more than {LIMIT_SECONDS} seconds. Try it as Markdown or HTML.")
        if isinstance(answer, Exception):
            raise answer
        return answer


# The last to be put back is the first to be taken, so a second process starts only under load.
IDLE: LifoQueue[Worker] = LifoQueue()
for _ in range(MOST_WORKERS):
    IDLE.put(Worker())


def render_apart(renderer: str, *arguments: object) -> bytes:
    if threading.current_thread() is threading.main_thread():  # a command, which keeps nobody else waiting
        return bytes(import_string(renderer)(*arguments))
    if not connection.in_atomic_block:
        connection.close()  # back to the pool, which a queue of exports would otherwise drain
    try:
        worker = IDLE.get(timeout=LONGEST_WAIT_SECONDS)
    except Empty:
        raise Refused("Too many exports are being made just now. Try again in a minute.") from None
    try:
        return worker.render(renderer, *arguments)
    finally:
        IDLE.put(worker)


def warm_up() -> None:
    """So that the first export does not wait for Python to start."""
    with suppress(Empty):
        worker = IDLE.get_nowait()
        try:
            worker.start()
        finally:
            IDLE.put(worker)
