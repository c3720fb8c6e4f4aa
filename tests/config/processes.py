"""Real Obelus processes for tests."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.embedded import connect_to
from config import ROOT

OBELUS = [sys.executable, str(ROOT / "manage.py")]
DEADLINE_SECONDS = 90  # a first start on a busy machine; a passing test never waits for it


def wait_for(condition, seconds=DEADLINE_SECONDS):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s for {condition}"
        time.sleep(0.05)
    return value


def run_obelus(*arguments, env=None):
    return subprocess.run(
        [*OBELUS, *arguments],
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=DEADLINE_SECONDS,
        check=False,
    )


@dataclass
class Stack:
    """A running `obelus up`. Other commands share its database when they are given its `env`."""

    process: subprocess.Popen
    env: dict
    log: Path

    @classmethod
    def launch(cls, arguments, env, log):
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*OBELUS, *arguments], env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        return cls(process, env, log)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        return re.search(r"http://[^/\s]+", self.output)[0]

    @property
    def sign_in_link(self):
        return re.search(r"http://\S+/sign-in/\S+", self.output)[0]

    def sql(self, statement, *parameters):
        """On its embedded database, as the tables' owner."""
        with connect_to(Path(self.env["OBELUS_HOME"])) as database:
            cursor = database.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def wait_until_ready(self):
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        self.process.wait(DEADLINE_SECONDS)


@dataclass(frozen=True)
class Process:
    pid: int
    parent: int
    command: str


def living_processes():
    table = subprocess.check_output(["ps", "-Aww", "-o", "stat=,pid=,ppid=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in table.splitlines())
    return [
        Process(int(pid), int(parent), command) for state, pid, parent, command in rows if state[0] != "Z"
    ]


def is_alive(pid):
    return any(process.pid == pid for process in living_processes())


def descendants(pid):
    """Parents come before their children."""
    everyone, found = living_processes(), [pid]
    for parent in found:
        found.extend(process.pid for process in everyone if process.parent == parent)
    return sorted((p for p in everyone if p.pid in found[1:]), key=lambda process: found.index(process.pid))


def server_pid(home):
    """The embedded PostgreSQL's, or None once it has stopped in good order."""
    pid_file = Path(home) / "postgres/data/postmaster.pid"
    return int(pid_file.read_text().split()[0]) if pid_file.exists() else None


def run_python(code, env):
    """What the code prints when it is run beside the database."""
    done = run_obelus("shell", "--no-imports", "-c", code, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def assert_refused(done, *words):
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr
