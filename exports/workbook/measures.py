"""Telling the numbers in a table's cell from its words."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from exports.printing import lines_in
from prose.segments import Cite, Prose
from prose.units import kind_of
from provenance.sheet import Sheet

LONGEST_WORDS = 40  # characters
MOST_WORDS = 3  # beside a figure that still counts as a number: "at least", "a lead", "left over"
PLAIN_WORDS = re.compile(r"(?:[^\W\d_]|[ :’-])*")


class Measure(NamedTuple):
    ref: str
    before: str
    after: str


Key = tuple[str, str, int]  # a measure's words, its kind of unit, and which of the cell's like it


@dataclass(frozen=True)
class Parts:
    """Of one cell."""

    text: Prose
    measures: dict[Key, Measure]


def parts_of(sheet: Sheet, cell: Prose) -> Parts:
    texts, measures = [], dict[Key, Measure]()
    for line in [] if cell.otherwise else lines_in(cell):
        found = [_measure(sheet, factor) for factor in lines_in(line, " × ")]
        if not all(found):
            texts.append(line)
            continue
        for measure in filter(None, found):
            words = " ".join((measure.before + measure.after).split()).strip(":")
            kind = kind_of(sheet.figures[measure.ref].unit)
            measures[words, kind, sum(key[:2] == (words, kind) for key in measures)] = measure
    return Parts(Prose.joined("\n", texts) if measures else cell, measures)


def _measure(sheet: Sheet, line: Prose) -> Measure | None:
    cites = [segment for segment in line.segments if isinstance(segment, Cite)]
    if len(cites) != 1 or sheet.figures[cites[0].figure].high is not None:
        return None
    at = line.segments.index(cites[0])
    before, after = ("".join(map(str, side)) for side in (line.segments[:at], line.segments[at + 1 :]))
    words = before + after
    is_short = (
        len(words.split()) <= MOST_WORDS and len(words) <= LONGEST_WORDS and PLAIN_WORDS.fullmatch(words)
    )
    return Measure(cites[0].figure, before, after) if is_short else None


def spreads(cells: list[Parts]) -> bool:
    return any(len(cell.measures) + bool(cell.text) > 1 for cell in cells)


def keys_of(cells: list[Parts]) -> list[Key]:
    """In an order that keeps each cell's own."""
    keys: list[Key] = []
    for cell in cells:
        own = list(cell.measures)
        for index, key in enumerate(own):
            if key not in keys:
                keys.insert(min((keys.index(k) for k in own[index:] if k in keys), default=len(keys)), key)
    return keys
