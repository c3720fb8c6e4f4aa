"""How wide a table's columns should be, and how tall its rows then are."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from exports.office.measuring import ems
from exports.slides.room import Room
from exports.slides.slide import Grid, Row

CELL_MARGIN, ROW_MARGIN = 8, 0.38  # in points at each side, and times the size above and below
# In ems: a longer word is broken, and a longer line is wrapped, before the table gets any wider.
WIDEST_WORD, WIDEST_LINE = 13, 42
SHORT_CELL = 16  # a date or a range, which reads badly on two lines
NARROWEST = 8  # for a column of sentences
HEADER_LINES = 2.5
HALVINGS = 20


class Extent(NamedTuple):
    """Of a column."""

    least: float  # breaks no word or figure
    most: float  # breaks no line
    bulk: float  # how much text its cells hold

    def within(self, width: float) -> float:
        return max(self.least, min(self.most, width))


def extents_of(grid: Grid, room: Room, size: float) -> list[Extent]:
    extents = []
    for index, header in enumerate(grid.headers):
        cells = tuple((room.as_set(row.cells[index]), is_bold(row, grid, index)) for row in grid.rows)
        *ends, bulk = _extent_ems(room.as_set(header), cells, room.slack)
        margins = 2 * CELL_MARGIN + size * (0.6 if grid.is_numeric[index] else 0.1)
        least, most = (end * size + margins for end in ends)
        extents.append(Extent(least, most, bulk))
    return extents


@lru_cache(maxsize=64)  # a table is tried at several sizes, and split in several ways
def _extent_ems(header: str, cells: tuple[tuple[str, bool], ...], slack: float) -> Extent:
    lines = [(line, bold) for cell, bold in [(header, True), *cells] for line in cell.split("\n")]
    words = [(word, bold) for line, bold in lines for word in line.split(" ")]
    word, line = (max(ems(*text) for text in texts) * slack for texts in (words, lines))
    lengths = [ems(*cell) * slack for cell in cells] or [0]
    is_short = max(lengths) <= SHORT_CELL and not any("\n" in cell for cell, _ in cells)
    unbroken = max(
        min(word * slack, WIDEST_WORD),
        max(lengths) * is_short,
        min(line, NARROWEST) * (max(lengths) > 2 * SHORT_CELL),
        min(ems(header, True) * slack / HEADER_LINES, WIDEST_WORD),
    )
    bulk = (1 + max(lengths) + sum(lengths) / len(lengths)) ** 0.7
    return Extent(unbroken, max(unbroken, min(line, WIDEST_LINE)), bulk)


def is_bold(row: Row, grid: Grid, column: int, line: int = 0) -> bool:
    return row.is_total or (grid.has_names and column == line == 0) or (bool(row.outcome) and column == 1)


def shared_out(extents: Sequence[Extent], width: float) -> list[float]:
    """By how much each column holds, so that a row's cells come out about as tall as one another."""
    least, most = sum(extent.least for extent in extents), sum(extent.most for extent in extents)
    if most <= width:
        return [extent.most + (width - most) / len(extents) for extent in extents]
    if least >= width:
        return [extent.least * width / least for extent in extents]
    low, high = 0.0, width
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        is_over = sum(extent.within(extent.bulk * middle) for extent in extents) > width
        low, high = (low, middle) if is_over else (middle, high)
    return [extent.within(extent.bulk * low) for extent in extents]


def row_height(row: Row, grid: Grid, room: Room) -> float:
    def height(column: int) -> float:
        lines, width = room.as_set(row.cells[column]).split("\n"), grid.widths[column] - 2 * CELL_MARGIN
        return sum(
            room.height_as_set([(line, is_bold(row, grid, column, number))], grid.size, width)
            for number, line in enumerate(lines)
        )

    return ceil(max(map(height, range(len(row.cells)))) + 2 * grid.padding)
