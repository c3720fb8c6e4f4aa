"""All that a client's pages are drawn from. It stands alone: printing it reads nothing of its run."""

from functools import cached_property

from pydantic import BaseModel

from accounts.errors import NotFound
from exports.document import Card, Document
from exports.editions import Edition
from provenance.figures import Figure, Origin
from provenance.sheet import Sheet
from runs.models import Run


class Snapshot(BaseModel):
    document: Document
    figures: list[Figure]  # those that it prints, without their workings
    marks: dict[str, str]

    @cached_property
    def edition(self) -> Edition:
        """For the renderers. Its run is a blank, so that none of them can print anything of the real one."""
        sheet = MarkedSheet(self)
        blank = Run(simulated=False, model_written=False)  # the snapshot carries its own labels
        return Edition(blank, self.document, None, sheet, sheet)

    @cached_property
    def cards(self) -> dict[str, Card]:
        return self.document.cards()

    def is_assumption(self, ref: str) -> bool:
        return ref in self.cards and self.edition.sheet.figures[ref].origin is not Origin.SUPPLIED

    def assumption(self, ref: str) -> Card:
        if not self.is_assumption(ref):
            raise NotFound(f"This document has no assumption {ref}.")
        return self.cards[ref]


class MarkedSheet(Sheet):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.document.language, snapshot.figures)
        self._marks = snapshot.marks

    def mark(self, ref: str) -> str:
        return self._marks[ref]
