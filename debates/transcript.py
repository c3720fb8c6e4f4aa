"""What was said, and how later prompts are shown it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator

from prose.segments import Prose
from prose.sentences import SENTENCE_END
from provenance.listing import with_references
from provenance.sheet import Sheet
from runs.prompts import quoted

Shape = TypeVar("Shape")

lower_case = BeforeValidator(lambda word: str(word).strip().lower())
Severity = Annotated[Literal["high", "medium", "low"], lower_case]
GRAVEST_FIRST = ("high", "medium", "low")


def turn_key(number: int, seat: str) -> str:
    return f"round.{number}.{seat}"


@dataclass(frozen=True)
class Stage:
    """Where in a debate some turns are spoken. Stages with one title in a row are shown as one round."""

    key: str  # its step, such as round.2
    title: str
    note: str = ""  # for viewers, such as "Blind: no seat has heard another"


class Note(BaseModel):
    """A labelled line under a turn: a score, a point of a gate, a concession, a source."""

    label: str
    text: Prose
    url: str = ""


class Speech(BaseModel, Generic[Shape]):
    """What viewers and later prompts see of a turn. `shape` is whatever its format computes with."""

    position: Prose
    reasoning: Prose = Prose.of()
    challenge: Prose = Prose.of()
    challenged: str | None = None
    confidence: int | None = None
    notes: list[Note] = []
    shape: Shape


class Slot(BaseModel):
    """Who was to speak, and when."""

    key: str
    round: int
    stage: str
    seat: str
    name: str


class Turn(Speech[Shape], Slot, Generic[Shape]):
    def for_prompt(self, sheet: Sheet, *, cut: Collection[str] = ()) -> str:
        """Parts whose labels are in `cut` keep only the sentences that put a figure of the seat's forward."""
        sure = "" if self.confidence is None else f", confidence {self.confidence}"
        parts = [("Position", self.position), ("Argument", self.reasoning), ("Challenge", self.challenge)]
        parts += [(note.label, note.text) for note in self.notes]
        own = [entry for entry in sheet.entries.values() if entry.turn == self.key]

        def words(label: str, said: Prose) -> str:
            # On one line, so that no speaker can pass words off as another's turn.
            text = " ".join(with_references(sheet, said).split())
            if label in cut:
                sentences = SENTENCE_END.split(text)
                return " ".join(s for s in sentences if any(f"{{{entry.ref}|" in s for entry in own))
            return text

        lines = [
            *(f"{label}: {text}" for label, said in parts if (text := words(label, said))),
            *(f"({e.ref} is offered in place of {e.supersedes}.)" for e in own if e.supersedes),
        ]
        return "\n".join([f"[{self.name}{sure}]", *lines]) if lines or not cut else ""


class Absence(Slot):
    reason: str


class Round(BaseModel, Generic[Shape]):
    key: str
    number: int
    title: str
    note: str
    turns: list[Turn[Shape]]
    absent: list[Absence]

    def turn_of(self, seat: str) -> Turn[Shape] | None:
        return next((turn for turn in self.turns if turn.seat == seat), None)

    def for_prompt(self, sheet: Sheet, *, cut: Collection[str] = ()) -> str:
        said = [turn.for_prompt(sheet, cut=cut) for turn in self.turns]
        absent = [f"[{absence.name} was absent]" for absence in self.absent]
        return quoted(self.key.replace(".", "_"), "\n\n".join(filter(None, said + absent)))


AnyTurn = Turn[Any]


class Flag(BaseModel):
    severity: Severity
    text: Prose
    missed_by: str
    entries: list[str]


def flags_for_prompt(sheet: Sheet, flags: list[Flag], names: Mapping[str, str]) -> str:
    lines = [
        f"Flag {number} ({flag.severity}; missed by {names[flag.missed_by]}): "
        + with_references(sheet, flag.text)
        for number, flag in enumerate(flags, 1)
    ]
    return quoted("audit", "\n".join(lines) or "The auditor raised no flags.")
