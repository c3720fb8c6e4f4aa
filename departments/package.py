"""The finished package. It is stored whole, and read each time with what people have since decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, field_validator

from departments.claims import Restrictions
from departments.findings import Finding
from departments.public_copy import PublicCopy
from departments.work import Work
from exports.document import Block
from exports.wording import COMMON_WORDS, read_words
from prose.segments import Cite, Prose

PACKAGE = "package"
Standing = Literal["held", "conditional", "approved"]


def english_words() -> dict[str, str]:
    return read_words(COMMON_WORDS) | read_words(Path(__file__).with_name("wording.toml"))


class OpenPoint(BaseModel):
    """What only a person can close: a finding that outlasted the bounds, or a condition of the approval."""

    ref: str  # R1
    finding: Finding | None  # None for a condition
    quote: Prose
    reason: Prose
    claim: str | None = None  # clearing this releases the words at fault

    @property
    def withholds(self) -> bool:
        return bool(self.finding and self.finding.sentences)

    @property
    def may_be_kept(self) -> bool:
        """Only a matter of taste can be overruled. A claim needs evidence, and a secret stays in."""
        return bool(self.finding and self.finding.about == "quality")


class Package(BaseModel):
    day: date
    language: str
    phrases: dict[str, str]
    budgets: list[Cite]
    works: dict[str, Work]
    registers: Restrictions
    points: list[OpenPoint]
    last_point: int  # a rerun's points go on from here, so that a stale page cannot decide the wrong one
    about: list[Block]  # how it was made

    @field_validator("phrases")
    @classmethod
    def _with_later_phrases(cls, stored: dict[str, str]) -> dict[str, str]:
        """Its document is built again after each decision, perhaps by code with more words than it had."""
        return english_words() | stored


class Cleared(BaseModel):
    wording: str
    evidence: str
    by: str
    on: date
    expires_on: date | None


class Decided(BaseModel):
    keeps_wording: bool
    reason: str
    by: str
    on: date


class Corrected(BaseModel):
    by: str
    on: date


@dataclass(frozen=True)
class Today:
    package: Package
    cleared: Mapping[str, Cleared] = field(default_factory=dict)  # by claim, and only while in force
    decided: Mapping[str, Decided] = field(default_factory=dict)  # by open point
    corrected: Mapping[str, Corrected] = field(default_factory=dict)  # by point whose words are gone

    def is_open(self, point: OpenPoint) -> bool:
        return not (point.ref in self.decided or point.ref in self.corrected or point.claim in self.cleared)

    @property
    def standing(self) -> Standing:
        still_open = list(filter(self.is_open, self.package.points))
        return "held" if any(p.finding for p in still_open) else "conditional" if still_open else "approved"

    def copy(self) -> PublicCopy:
        drafted = PublicCopy.as_drafted(self.package.works.values(), self.package.registers)
        withheld: dict[str, str] = {}
        # A sentence may be under two findings. The open one is written last, so it has the last word.
        for point in sorted(self.package.points, key=lambda p: (self.is_open(p), p.claim is None)):
            if point.ref in self.corrected:
                continue
            if point.finding and (stands := self._in_place_of(point)) is not None:
                withheld |= {
                    sentence: "" if n and not self.is_open(point) else stands
                    for n, sentence in enumerate(point.finding.sentences)
                }
        cleared = {ref: clearance.wording for ref, clearance in self.cleared.items()}
        return PublicCopy(drafted.lines, {**drafted.claims, **cleared}, withheld)

    def _in_place_of(self, point: OpenPoint) -> str | None:
        if cleared := self.cleared.get(point.claim or ""):
            return cleared.wording
        if point.ref in self.decided:
            return None if self.decided[point.ref].keeps_wording else ""
        return self.package.phrases["withheld_line"].replace("$id", point.ref)
