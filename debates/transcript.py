"""What was said, and how later prompts are shown it."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from debates.seats import SEATS
from prose.segments import Prose
from provenance.listing import with_references
from provenance.sheet import Sheet
from runs.prompts import quoted

Severity = Annotated[
    Literal["high", "medium", "low"], BeforeValidator(lambda word: str(word).strip().lower())
]
GRAVEST_FIRST = ("high", "medium", "low")


def turn_key(number: int, seat: str) -> str:
    return f"round.{number}.{seat}"


class Turn(BaseModel):
    round: int
    seat: str
    position: Prose
    reasoning: Prose
    challenge: Prose
    challenged: str | None
    confidence: int

    @property
    def key(self) -> str:
        return turn_key(self.round, self.seat)


class Round(BaseModel):
    number: int
    turns: list[Turn]
    absent: dict[str, str]  # why, by seat

    def for_prompt(self, sheet: Sheet) -> str:
        said = [
            f"[{SEATS[turn.seat]}, confidence {turn.confidence}]\n"
            f"Position: {with_references(sheet, turn.position)}\n"
            f"Argument: {with_references(sheet, turn.reasoning)}\n"
            f"Challenge: {with_references(sheet, turn.challenge)}"
            + "".join(
                f"\n({entry.ref} is offered in place of {entry.supersedes}.)"
                for entry in sheet.entries.values()
                if entry.turn == turn.key and entry.supersedes
            )
            for turn in self.turns
        ]
        absent = [f"[{SEATS[seat]} was absent]" for seat in self.absent]
        return quoted(f"round_{self.number}", "\n\n".join(said + absent))


class Flag(BaseModel):
    severity: Severity
    text: Prose
    missed_by: str
    entries: list[str]


def flags_for_prompt(sheet: Sheet, flags: list[Flag]) -> str:
    lines = [
        f"Flag {number} ({flag.severity}; missed by {SEATS[flag.missed_by]}): "
        + with_references(sheet, flag.text)
        for number, flag in enumerate(flags, 1)
    ]
    return quoted("audit", "\n".join(lines) or "The auditor raised no flags.")
