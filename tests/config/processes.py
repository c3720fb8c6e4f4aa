"""Real Obelus processes for tests."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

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

    def wait_until_ready(self):
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        self.process.wait(DEADLINE_SECONDS)
