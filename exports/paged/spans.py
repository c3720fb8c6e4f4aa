"""Prose as spans, in which each mark leads to its entry of the register."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from exports.paged.manuscript import Cell, Role, Span, Text
from exports.paged.palette import MARKS
from exports.printing import entries_in, pieces, unbroken
from prose.segments import Part, Prose
from provenance.sheet import Sheet

ONE_MARK = re.compile(r"\W[\w.]*")  # an id that does not exist is marked as it was written: ?A99.low


def anchor_of(entry: str) -> str:
    return f"entry_{entry}"  # Word allows no hyphen in a bookmark


@dataclass(frozen=True)
class Speller:
    sheet: Sheet
    listed: Collection[str]  # the entries that this document prints

    def __call__(self, prose: Part, role: Role = "words") -> Text:
        text = []
        for piece in pieces(self.sheet, prose if isinstance(prose, Prose) else Prose.of(prose)):
            if not piece.figure:
                text.append(Span(piece.text, role))
                continue
            text.append(Span(unbroken(piece.text), role, is_figure=True))
            marks = ONE_MARK.findall(piece.mark)
            text += [Span(mark, "mark", self.target(*entries_in(mark)), MARKS[mark[0]]) for mark in marks]
        return text

    def target(self, entry: str = "") -> str:
        return f"#{anchor_of(entry)}" if entry in self.listed else ""

    def cell(self, prose: Part, role: Role = "words") -> Cell:
        return list(lines_of(self(prose, role)))


def lines_of(text: Text) -> list[Text]:
    lines: list[Text] = [[]]
    for span in text:
        first, *others = span.text.split("\n")
        lines[-1].append(span._replace(text=first))
        lines += [[span._replace(text=other)] for other in others]
    return [kept for line in lines if (kept := [span for span in line if span.text])]
