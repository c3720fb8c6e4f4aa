"""The simulator's `answer` for many strategies at once: each run hears the example's replies."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

from briefs.samples import SAMPLES
from config import ROOT
from providers.simulator import Question
from providers.simulator.server import CHUNK_CHARACTERS, speed_of
from providers.types import CHARACTERS_PER_TOKEN
from runs.formats import simulated_answer
from saved.examples import examples
from saved.file import unpack
from saved.playback import Playback

BRIEF = (ROOT / "samples" / f"{SAMPLES['strategy']}.txt").read_text(encoding="utf-8")
MARK = re.compile(r"Our reference is zq([a-z]+)\.")


class Vendor:
    """Each brief ends in a mark of its own, so that no two runs share a prompt, a cache entry or a leader."""

    def __init__(self) -> None:
        saved = [unpack(each.path.read_bytes()) for each in examples() if each.format == "strategy"]
        self._playbacks: dict[str, Playback] = defaultdict(lambda: Playback.of(saved))
        self._marks = map("".join, product(ascii_lowercase, repeat=3))
        self.asked: dict[str, dict[str, tuple[float, str]]] = defaultdict(dict)  # by mark, then by step

    def new_brief(self) -> tuple[str, str]:
        mark = next(self._marks)
        return mark, f"{BRIEF}\nOur reference is zq{mark}."

    def __call__(self, question: Question) -> str | None:
        mark = found[1] if (found := MARK.search(question.prompt)) else ""
        step = question.step.partition("/")[2]
        self.asked[mark][step] = time.monotonic(), question.model
        question = replace(question, step=f"strategy/{step}")  # a relay hears the same
        return self._playbacks[mark](question) or simulated_answer(question)

    def times_due(self, mark: str, step: str, start: int, end: int) -> Iterator[float]:
        """When, at real pace, the simulator was due to send each chunk of this part of a reply."""
        if step not in self.asked[mark]:  # its prompt does not quote the brief, and only a relay streams it
            return
        asked_at, model = self.asked[mark][step]
        first_token_seconds, tokens_per_second = speed_of(model)
        for before in range(start, end, CHUNK_CHARACTERS):
            yield asked_at + first_token_seconds + before / CHARACTERS_PER_TOKEN / tokens_per_second
