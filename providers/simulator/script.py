"""What the simulator has been told to do, and what it has seen. Shared between its thread and its owner's."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Generic, TypeVar

from providers.simulator.cache import PromptCache
from providers.simulator.calls import Json
from providers.simulator.faults import FaultKind
from providers.simulator.rates import RateLimit
from providers.types import Source, Usage

Effect = TypeVar("Effect")


@dataclass
class Received:
    step: str  # without the format's prefix: "round.2.skeptic"
    model: str
    prompt: str
    body: Json  # as it came over the wire
    key: str = field(default="", repr=False)
    usage: Usage = field(default_factory=Usage)
    text: str = field(default="", repr=False)  # of the reply, whether or not all of it was sent
    is_finished: bool = False


class Hold:
    """Keeps matching replies open, after their first chunk, until it is released."""

    def __init__(self) -> None:
        self.reached = threading.Event()
        self.released = threading.Event()

    def wait_until_reached(self, timeout: float = 30) -> None:
        if not self.reached.wait(timeout):
            raise TimeoutError(f"No call reached the held step within {timeout:g} seconds.")

    def release(self) -> None:
        self.released.set()


@dataclass
class Rule(Generic[Effect]):
    pattern: str
    effect: Effect
    times: int | None = None  # how often it may still apply; None is always

    def claim(self, step: str) -> bool:
        """Whether the rule applies to this call, which uses up one of its times."""
        if self.times == 0 or not fnmatchcase(step, self.pattern):
            return False
        if self.times is not None:
            self.times -= 1
        return True


@dataclass
class Script:
    faults: list[Rule[FaultKind]] = field(default_factory=list)
    chance: Callable[[Received], FaultKind | None] = lambda _: None  # asked if no rule gives a fault
    rewrites: list[Rule[Callable[[str], str]]] = field(default_factory=list)
    findings: list[Rule[tuple[Source, ...]]] = field(default_factory=list)
    holds: list[Rule[Hold]] = field(default_factory=list)
    models: dict[str, Json | int] = field(default_factory=dict)  # by name: what differs, or an error's status
    rate_limit: RateLimit | None = None
    requests: list[Received] = field(default_factory=list)
    finished: list[str] = field(default_factory=list)
    cache: PromptCache = field(default_factory=PromptCache)
