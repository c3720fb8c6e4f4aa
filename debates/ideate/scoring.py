"""Every seat scores every idea, in a call of its own and blind to the others."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel

from debates.abridging import WITHOUT_THE_DEBATE, debated
from debates.ideate.scorecards import out_of_ten, read_scorecard
from debates.ideate.shortlist import Idea
from debates.moves import Cue, Failures, hear, most_speak
from debates.panel import Panel
from debates.seats import SKEPTIC
from debates.transcript import Note, Speech, Stage
from debates.verdict.briefing import lines_for_prompt
from prose.segments import Prose
from provenance.scribe import Scribe
from runs.outcomes import RunFailed
from runs.prompts import quoted

SCORING = Stage("score", "Scoring", "Blind: no seat sees another's scores")
SCORECARD_TOKENS = 1_200  # three times the Skeptic's, which is the longest


class Mark(BaseModel):
    score: int
    comment: Prose  # from the Skeptic, its worst objection; from others, only for their best and worst


class Scorecard(BaseModel):
    marks: list[Mark]  # in the shortlist's order


async def score(panel: Panel, ideas: Sequence[Idea[Prose]]) -> dict[str, Scorecard]:
    """By seat. One that gave no usable card is left out, and the transcript shows it as absent."""
    orders = rotations(len(ideas), len(panel.roster))
    cues = [_cue(panel, seat, ideas, order) for seat, order in zip(panel.roster, orders, strict=True)]
    # The first call writes the cache while the rest wait, and the Skeptic has most to say.
    cues.sort(key=lambda cue: cue.seat != SKEPTIC)
    held = await hear(panel, SCORING, cues, Scorecard, quorum=_with_the_skeptic, on_record=False)
    return {turn.seat: turn.shape for turn in held.turns}


def rotations(ideas: int, seats: int) -> list[list[int]]:
    """An order for each seat. Their starting points are spread evenly round the list."""
    starts = (place * ideas // seats for place in range(seats))
    return [[(start + step) % ideas for step in range(ideas)] for start in starts]


def _cue(panel: Panel, seat: str, ideas: Sequence[Idea[Prose]], order: list[int]) -> Cue[Scorecard]:
    # Numbered as shown, so that not even a label gives away the shortlist's order.
    lines = ((f"IDEA {number}. ", ideas[index].name) for number, index in enumerate(order, 1))
    last = debated(panel)[-1].turn_of(seat)
    stand = lines_for_prompt(panel.register, [(last.position if last else "You were absent.",)])
    return Cue(
        seat,
        "score",
        partial(_speech, panel, seat, ideas, order),
        SCORECARD_TOKENS,
        values={
            "seat": panel.names[seat],
            "mandate": panel.mandate_of(seat),
            "stand": quoted("your_closing_position", stand),
            "ideas": quoted("ideas", lines_for_prompt(panel.register, lines)),
            "count": len(ideas),
            "comment": panel.run.words("objection" if seat == SKEPTIC else "reason"),
        },
        also=[panel.run.words("scoring", count=len(ideas))],
        record=WITHOUT_THE_DEBATE.of(panel),  # an idea is scored as worded, not by how well it was argued
        review=lambda speech: list(_faults(seat, speech.shape.marks)),
    )


def _speech(
    panel: Panel, seat: str, ideas: Sequence[Idea[Prose]], order: list[int], reply: str, scribe: Scribe
) -> Speech[Scorecard]:
    names = [scribe.register.unmarked(ideas[index].name) for index in order]
    given = sorted(zip(order, read_scorecard(reply, names, all_explained=seat == SKEPTIC), strict=True))
    marks = [Mark(score=points, comment=scribe.prose(comment)) for _, (points, comment) in given]
    best_first = sorted(zip(ideas, marks, strict=True), key=lambda pair: -pair[1].score)
    favourites = (idea.name for idea, mark in best_first if mark.score == best_first[0][1].score)
    return Speech(
        position=panel.say("scored_highest", ideas=Prose.joined("; ", favourites)),
        notes=[
            Note(label=out_of_ten(mark.score), text=Prose.joined(". ", [idea.name, mark.comment]))
            for idea, mark in best_first
        ],
        shape=Scorecard(marks=marks),
    )


def _faults(seat: str, marks: Sequence[Mark]) -> Iterator[str]:
    if len({mark.score for mark in marks}) == 1:
        yield "You gave every idea the same score, which ranks none of them."
    if seat == SKEPTIC and len({mark.comment for mark in marks}) < len(marks):
        yield "Two ideas have the same objection. Each is printed alone, so give each its own."


def _with_the_skeptic(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    most_speak(cues, failures)
    if SKEPTIC in failures:
        raise RunFailed(f"The Skeptic gave no scores, so no idea has its objection. {failures[SKEPTIC]}")
