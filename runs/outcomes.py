"""The ways in which a format's function can end, other than by returning."""

import logging
import traceback
from collections.abc import Sequence

logger = logging.getLogger(__name__)


class RunFailed(Exception):
    """The run cannot go on. It keeps all that it has, and `resume` takes it from there."""


class StepFailed(RunFailed):
    """One step gave nothing usable. A format may go on without it."""

    def __init__(self, step: str, reason: str) -> None:
        super().__init__(f"Step {step} failed. {reason}")
        self.step = step
        self.reason = reason


class Outdated(RunFailed):
    """An upgrade has changed something that the run depends on."""

    def __init__(self, change: str) -> None:
        super().__init__(
            f"This run was begun by another version of Obelus, and {change}. "
            "What it has done so far is kept. Start a new run on its brief."
        )


class NeedsAnswer(Exception):
    """The run waits for a person."""

    def __init__(self, question: str, asks_for: Sequence[str]) -> None:
        super().__init__(question)
        self.asks_for = asks_for


class LimitReached(NeedsAnswer):
    """The run waits for a higher spend limit. It is no failure, so no format goes on without the step."""


def log_fault(doing: str, error: Exception) -> None:
    """The error's own message stays out of the log: it may quote the brief."""
    logger.error(
        "%s met %s at\n%s", doing, type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    )
