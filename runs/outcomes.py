"""The ways in which a format's function can end, other than by returning."""

from collections.abc import Sequence


class RunFailed(Exception):
    """The run cannot go on. It keeps all that it has, and `resume` takes it from there."""


class StepFailed(RunFailed):
    """One step gave nothing usable. A format may go on without it."""

    def __init__(self, step: str, reason: str) -> None:
        super().__init__(f"Step {step} failed. {reason}")
        self.step = step
        self.reason = reason


class NeedsAnswer(Exception):
    """The run waits for a person."""

    def __init__(self, question: str, asks_for: Sequence[str]) -> None:
        super().__init__(question)
        self.asks_for = asks_for
