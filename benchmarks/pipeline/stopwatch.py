"""How long a run had the simulator at work, which a busy machine hardly changes."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from providers.simulator import Answer, Question
from providers.simulator.server import speed_of
from providers.types import estimate_tokens


@dataclass
class Stopwatch:
    """A simulator's `answer`, which notes when each reply is asked for and when it is due to end."""

    answer: Answer
    spans: list[tuple[float, float]] = field(default_factory=list)

    def __call__(self, question: Question) -> str | None:
        reply, now = self.answer(question), time.monotonic()
        first_token_seconds, tokens_per_second = speed_of(question.model)
        self.spans.append((now, now + first_token_seconds + estimate_tokens(reply or "") / tokens_per_second))
        return reply


def covered_seconds(spans: Iterable[tuple[float, float]]) -> float:
    seconds, reached = 0.0, float("-inf")
    for start, end in sorted(spans):
        seconds += max(0, end - max(start, reached))
        reached = max(reached, end)
    return seconds
