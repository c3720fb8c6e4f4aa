"""The simulator as its owner sees it: start it, tell it how to misbehave, ask what it saw."""

import asyncio
import os
import socket
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Self

from providers.endpoints import simulator_pace
from providers.simulator.faults import FAULT_KINDS, FaultKind
from providers.simulator.questions import Answer
from providers.simulator.rates import RateLimit
from providers.simulator.script import Hold, Received, Rule, Script
from providers.types import Source

BACKLOG = 1024  # many runs fan out at the same moment


class Simulator:
    """Patterns are fnmatch patterns, matched against a step without its "format/" prefix."""

    def __init__(self, answer: Answer, pace: float | None = None, *, keep_requests: bool = True) -> None:
        self.answer = answer
        self.pace = simulator_pace(os.environ) if pace is None else pace
        self.keep_requests = keep_requests  # a server that runs for days has no use for every prompt
        self.script = Script()
        self._port = 0
        self._stopping: Future[None] = Future()
        self._thread: threading.Thread | None = None

    def start(self, port: int = 0) -> Self:
        """Serve on loopback, on a thread of its own. Raises OSError if the port is taken."""
        from providers.simulator.server import serve

        if self._thread is None:
            listener = socket.create_server(("127.0.0.1", port), backlog=BACKLOG)
            self._port = listener.getsockname()[1]
            self._stopping = Future()
            serving = serve(self, listener, self._stopping)
            self._thread = threading.Thread(target=asyncio.run, args=[serving], name="simulator", daemon=True)
            self._thread.start()
        return self

    def stop(self) -> None:
        if self._thread:
            self._stopping.set_result(None)
            self._thread.join()
            self._thread = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        if not self._port:
            raise RuntimeError("The simulator has no address until it is started.")
        return f"http://127.0.0.1:{self._port}"

    @property
    def env(self) -> dict[str, str]:
        """The variables that point both SDKs here."""
        return {
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": "any-key-will-do",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": "any-key-will-do",
        }

    @property
    def requests(self) -> list[Received]:
        return list(self.script.requests)

    @property
    def steps_called(self) -> list[str]:
        return [request.step for request in self.requests]

    @property
    def steps_finished(self) -> list[str]:
        """The steps whose reply was sent up to its stop reason, whatever that reason was."""
        return list(self.script.finished)

    def fail(self, pattern: str, kind: FaultKind | str = "error", times: int | None = None) -> None:
        """A call meets the first fault that matches it and has times left."""
        if kind not in FAULT_KINDS:
            raise ValueError(f"{kind!r} is not a way to misbehave. Choose from {', '.join(FAULT_KINDS)}.")
        self.script.faults.append(Rule(pattern, kind, times))

    def rewrite(self, pattern: str, fn: Callable[[str], str], times: int | None = None) -> None:
        """A reply passes through every rewrite that matches it, in order."""
        self.script.rewrites.append(Rule(pattern, fn, times))

    def find(self, pattern: str, results: Iterable[Source]) -> None:
        """A search finds the results of the first rule that matches it, and the reply cites them all."""
        self.script.findings.append(Rule(pattern, tuple(results)))

    def hold(self, pattern: str) -> Hold:
        hold = Hold()
        self.script.holds.append(Rule(pattern, hold))
        return hold

    def limit_rate(self, *, left: float = 1, tells: bool = True, **per_minute: int) -> RateLimit:
        """Allow so many `requests` or `tokens` a minute, by the clock, whatever the pace."""
        self.script.rate_limit = RateLimit(per_minute, left, tells)
        return self.script.rate_limit

    def reset(self) -> None:
        """Forget faults, rewrites, findings, limits, requests and the cache, and let held replies go."""
        old, self.script = self.script, Script()
        for rule in old.holds:
            rule.effect.release()
