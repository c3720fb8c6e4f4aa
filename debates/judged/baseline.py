"""What the debate bought: its conclusion set blind against one model's single answer."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel

from debates.judged.cast import ANSWERER, JUDGE
from debates.judged.speaking import unsigner
from debates.moves import judgement
from debates.panel import Panel
from debates.transcript import lower_case
from prose.references import as_shown
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.outcomes import StepFailed
from runs.prompts import quoted
from runs.replies import Line, Unreadable, read_json

DEBATE, SINGLE, TIE = "debate", "single", "tie"
ANSWER_TOKENS = 900
COMPARISON_TOKENS = 400
LIKE_LENGTH = 1.35  # judges favour the longer text, and models cannot count words more closely than this


class Preference(BaseModel):
    reason: Line
    better: Annotated[Literal["a", "b", "tie"], lower_case]


class Reading(BaseModel):
    shown_first: str
    preferred: str
    reason: Prose


@dataclass(frozen=True)
class Baseline:
    answer: Prose
    readings: list[Reading]

    @property
    def outcome(self) -> str:
        """A preference that changes with the order is a preference for a place on the page."""
        preferred = {reading.preferred for reading in self.readings}
        return preferred.pop() if len(preferred) == 1 else TIE


async def compare_with_one_answer(panel: Panel, debated: Prose) -> Baseline:
    # The topic, and nothing of the debate. The answerer takes no part in that, so it takes no follow-up.
    alone = replace(panel, record=panel.record[:1], judges=[])
    single = await _answer(alone, _plain(panel, debated))
    texts = {DEBATE: _plain(panel, debated), SINGLE: _plain(panel, single)}
    pieces = [_comparison(alone, texts, *order) for order in ((DEBATE, SINGLE), (SINGLE, DEBATE))]
    readings = []
    for reading in await panel.desk.write_all(pieces, panel.say.voice(Origin.SYNTHESIS)):
        if isinstance(reading, StepFailed):
            raise reading
        readings.append(reading)
    return Baseline(single, readings)


def _plain(panel: Panel, answer: Prose) -> str:
    """With no ids or marks, which would tell what was raised in a debate."""
    return " ".join(panel.register.unmarked(answer).split())


async def _answer(alone: Panel, rival: str) -> Prose:
    unsigned, words = unsigner(alone, ANSWERER.key), len(rival.split())

    def build(reply: str, scribe: Scribe) -> Prose:
        text = " ".join(unsigned(reply).split())
        length = len(as_shown(text)) / len(rival)
        if not 1 / LIKE_LENGTH <= length <= LIKE_LENGTH:
            raise Unreadable(f"It is {length:.0%} of the length asked for. Write {len(rival)} characters.")
        return scribe.prose(text)

    values = {"words": words, "characters": len(rival)}
    return await judgement(
        alone, "single", ANSWERER.key, "single", Prose, build, max_tokens=ANSWER_TOKENS, values=values
    )


def _comparison(alone: Panel, texts: dict[str, str], first: str, second: str) -> Piece[Reading]:
    def build(reply: str, scribe: Scribe) -> Reading:
        said = read_json(Preference, reply)
        preferred = {"a": first, "b": second, "tie": TIE}[said.better]
        return Reading(shown_first=first, preferred=preferred, reason=scribe.prose(said.reason))

    prompt = alone.prompt(
        "compare", also=[quoted("answer_a", texts[first]), quoted("answer_b", texts[second])]
    )
    judge = alone.model_of(JUDGE.key)
    return Piece(f"compare.{first}_first", judge, prompt, COMPARISON_TOKENS, Reading, build, Preference)
