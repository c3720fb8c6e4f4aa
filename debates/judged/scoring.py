"""The judge's marks for a round, which viewers see and debaters do not."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from debates.excerpts import excerpt
from debates.judged.cast import JUDGE, Bout
from debates.judged.tally import PENALTY, TOP_EVIDENCE, TOP_LOGIC, TOP_NOVELTY, Score
from debates.moves import Cue, all_speak, hear
from debates.panel import Panel
from debates.seats import seat_called
from debates.transcript import Note, Speech, Stage, Turn
from exports.wording import Wording
from prose.segments import Prose
from provenance.scribe import Scribe
from runs.replies import Few, Line, Name, Unreadable, read_json

MARKS_TOKENS = 900  # twice what three sets of marks take with a quote in each
# Characters: "I agree" is a concession, "but" is in any speech, and "None." alleges nothing.
SHORTEST_QUOTE = 7


class Marks(BaseModel):
    speaker: Name
    reason: Line
    logic: Annotated[int, Field(ge=0, le=TOP_LOGIC, strict=True)]
    evidence: Annotated[int, Field(ge=0, le=TOP_EVIDENCE, strict=True)]
    novelty: Annotated[int, Field(ge=0, le=TOP_NOVELTY, strict=True)]
    easy_concession: Line

    @property
    def alleges(self) -> bool:
        return len(self.easy_concession.strip()) >= SHORTEST_QUOTE


class MarkSheet(BaseModel):
    scores: Few[Marks]


class Scorecard(BaseModel):
    scores: list[Score]
    misquoted: list[str]  # seats said to have given in, in words that their speech does not hold


async def score(panel: Panel, bout: Bout, speeches: Sequence[Turn[None]]) -> list[Score]:
    def build(reply: str, scribe: Scribe) -> Speech[Scorecard]:
        marks = _by_seat(panel, read_json(MarkSheet, reply))
        scores = [_score(bout, marks[speech.seat], speech, scribe) for speech in speeches]
        misquoted = [s.seat for s in scores if marks[s.seat].alleges and not s.concession]
        card = Scorecard(scores=scores, misquoted=misquoted)
        points = Prose.joined(", ", (f"{panel.names[s.seat]} {s.total}" for s in scores))
        return Speech(
            position=panel.say("points", points=points), notes=list(_notes(panel, card)), shape=card
        )

    cue = Cue(
        JUDGE.key,
        "score",
        build,
        MARKS_TOKENS,
        values={
            "round": bout.title,
            "speakers": ", ".join(speech.name for speech in speeches),
            "expected": panel.run.words(f"marking/{bout.kind}"),
            "penalty": PENALTY,
        },
        review=lambda speech: [
            f"The easy_concession quote is not in the {panel.names[seat]}'s latest speech. "
            "Copy one whole clause of it exactly, or leave the field empty."
            for seat in speech.shape.misquoted
        ],
        schema=MarkSheet,
        cached=bout.kind != "closing",
    )
    stage = Stage(f"scores.{bout.key}", bout.title, panel.rounds[-1].note)
    held = await hear(panel, stage, [cue], Scorecard, quorum=all_speak, on_record=False)
    return held.turns[0].shape.scores


def _by_seat(panel: Panel, sheet: MarkSheet) -> dict[str, Marks]:
    seats = [seat_called(marks.speaker, panel.roster_names) or "" for marks in sheet.scores]
    if sorted(seats) != sorted(panel.roster):
        given = ", ".join(marks.speaker for marks in sheet.scores) or "nobody"
        raise Unreadable(f"Score each of these exactly once: {panel.seat_names()}. You scored {given}.")
    return dict(zip(seats, sheet.scores, strict=True))


def _score(bout: Bout, marks: Marks, speech: Turn[None], scribe: Scribe) -> Score:
    parts = (speech.position, speech.reasoning, speech.challenge)
    found = (excerpt(scribe.register, part, marks.easy_concession, SHORTEST_QUOTE) for part in parts)
    return Score(
        stage=bout.key,
        seat=speech.seat,
        reason=scribe.prose(marks.reason),
        concession=next(filter(None, found), None),
        **marks.model_dump(include={"logic", "evidence", "novelty"}),
    )


def marks_in_words(say: Wording, given: Score) -> Prose:
    return say("marks", logic=str(given.logic), evidence=str(given.evidence), novelty=str(given.novelty))


def _notes(panel: Panel, card: Scorecard) -> Iterator[Note]:
    say = panel.say
    for given in card.scores:
        sentences = [marks_in_words(say, given), given.reason]
        if given.concession:
            sentences.append(say("penalised", points=str(given.penalty), quote=given.concession))
        if given.seat in card.misquoted:
            sentences.append(say("misquoted"))
        yield Note(label=panel.names[given.seat], text=Prose.joined(" ", sentences))
