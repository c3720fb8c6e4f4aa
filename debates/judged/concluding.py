"""The judge's conclusion, which gives each side its due and keeps to the totals."""

import re
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel

from debates.judged.cast import DEBATERS, JUDGE, OPPONENT, PROPONENT
from debates.judged.speaking import unsigner
from debates.judged.tally import NO_CLEAR_WINNER, Tally
from debates.moves import judgement
from debates.panel import Panel
from debates.transcript import lower_case
from prose.segments import Prose
from provenance.listing import with_references
from provenance.scribe import Scribe
from runs.prompts import quoted
from runs.replies import Few, Line, Passage, Unreadable, read_json

Text = TypeVar("Text")
Point = TypeVar("Point")

ANSWER_WORDS = 130
CONCLUSION_TOKENS = 1_800  # twice the lengths asked for, in a language that needs more tokens than English
MOST_LOPSIDED = 2.5  # times as long as the other: past this, one side's best case is a token
NOT_DENIED = r"(?<!nor )(?<!nor the )"
WINS = (
    r"(?:clearly |narrowly )?(?:wins|won|prevails|prevailed|is the winner)"
    r"(?=[.,;]| overall| th(?:e|is) debate)"  # of the whole: a loser may well have won a point
)


class Conclusion(BaseModel, Generic[Text, Point]):
    outcome: Annotated[Literal["proponent", "opponent", "no_clear_winner"], lower_case]
    best_for: Text
    best_against: Text
    turned_on: Text
    leans: Annotated[Literal["for", "against", "even"], lower_case]  # on the merits, whoever argued better
    answer: Text
    unsettled: Few[Point]


ConclusionReply = Conclusion[Passage, Line]
Concluded = Conclusion[Prose, Prose]


async def conclude(panel: Panel, tally: Tally) -> Concluded:
    unsigned = unsigner(panel, JUDGE.key)

    def build(reply: str, scribe: Scribe) -> Concluded:
        written = read_json(ConclusionReply, reply)
        if faults := [*_imbalance(written), *_contradictions(written, tally.outcome)]:
            raise Unreadable(" ".join(faults))
        if panel.run.options["baseline"] and (seat := _seat_named(written.answer)):
            raise Unreadable(f"The answer must stand alone, and it mentions the {seat}.")
        return scribe.shape(written.model_copy(update={"answer": unsigned(written.answer)}), Concluded)

    return await judgement(
        panel,
        "conclusion",
        JUDGE.key,
        "conclusion",
        Concluded,
        build,
        max_tokens=CONCLUSION_TOKENS,
        values={"outcome": tally.outcome, "margin": tally.margin, "words": ANSWER_WORDS},
        also=[_scoreboard(panel, tally)],
        schema=ConclusionReply,
    )


def _scoreboard(panel: Panel, tally: Tally) -> str:
    lines = [
        f"{score.stage}, {panel.names[score.seat]}, {score.total}: "
        + " ".join(with_references(panel.register, score.reason).split())
        + " (Penalised for an easy concession.)" * bool(score.concession)
        for score in tally.scores
    ]
    totals = ", ".join(f"{name} {tally.total(seat)}" for seat, name in panel.roster_names.items())
    return quoted("scores", "\n".join([*lines, f"Totals: {totals}"]))


def _imbalance(written: ConclusionReply) -> list[str]:
    parts = ("best_for", "best_against", "turned_on", "answer")
    if empty := [part for part in parts if not getattr(written, part).strip()]:
        return [f"These may not be empty: {', '.join(empty)}."]
    shorter, longer = sorted((written.best_for.strip(), written.best_against.strip()), key=len)
    if shorter == longer or len(longer) > len(shorter) * MOST_LOPSIDED:
        return ["best_for and best_against must each give that side's own best case, at about equal length."]
    return []


def _contradictions(written: ConclusionReply, outcome: str) -> list[str]:
    said = written.model_dump_json()
    crowned = [
        side.key
        for side in (PROPONENT, OPPONENT)
        if re.search(rf"{NOT_DENIED}{side.name} {WINS}", said, re.IGNORECASE)
    ]
    if {written.outcome, *crowned} == {outcome}:
        return []
    found = "neither side won" if outcome == NO_CLEAR_WINNER else f"the {outcome.capitalize()} won"
    return [f"By the totals {found}. The outcome is {outcome}, and nothing that you write may say otherwise."]


def _seat_named(answer: str) -> str | None:
    """By its capital: "an opponent of the ban" is ordinary English."""
    return next(
        (seat.name for seat in DEBATERS if re.search(rf"{seat.name}\b", answer.replace("’", "'"))), None
    )
