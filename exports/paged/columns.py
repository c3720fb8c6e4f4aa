"""How wide a table's columns are: no figure is broken, and columns of prose come out about equally tall."""

import re
from collections.abc import Sequence
from math import ceil

from exports.paged.manuscript import CELL_GAP, TALLEST_WHOLE, Drawing, Grid, Row, Text

TYPE_SIZES = {"table": 8.4, "dense": 7.4, "chart": 8.4, "checks": 9.5}
SIZES = {"mark": 0.72, "strong": 1.12}  # beside that of plain words
NARROW, BROAD = frozenset("fijlrtI.,:;'’!()|/- \N{NO-BREAK SPACE}"), frozenset("mwMW%@")
LONGEST_WORD_EMS = 14  # a longer one, such as an address, is broken
MOST_COUNTED_EMS = 900  # of one cell, which would otherwise squeeze every other column
SHORT_EMS = 14  # a column no wider, of dates or targets, is kept to one line
RAGGED_EMS = 5  # left empty at the end of a paragraph
LEADING, ROW_PADDING = 1.38, 9
WORD = re.compile(r"[^ ]+| ")


def widths_for(grid: Grid, rows: Sequence[Row], room: float) -> list[float]:
    shares = _shares(rows, room - sum(grid.insets), TYPE_SIZES[grid.style])
    return [share + inset for share, inset in zip(shares, grid.insets, strict=True)]


def _shares(rows: Sequence[Row], room: float, size: float) -> list[float]:
    columns = range(len(rows[0].cells))
    least, most, bulk = ([0.0 for _ in columns] for _ in range(3))
    for row in rows:
        for column, cell in enumerate(row.cells):
            for words in (_word_ems(line) for line in cell if not isinstance(line, Drawing)):
                least[column] = max(least[column], min(max(words), LONGEST_WORD_EMS) * size + CELL_GAP)
                most[column] = max(most[column], sum(words) * size + CELL_GAP)
                bulk[column] += min(sum(words), MOST_COUNTED_EMS) + RAGGED_EMS
    if sum(most) <= room:
        return [width + (room - sum(most)) / len(most) for width in most]
    if sum(least) >= room:
        return [max(width * room / sum(least), CELL_GAP + size) for width in least]
    unwrapped = [
        wide if wide <= SHORT_EMS * size else narrow for narrow, wide in zip(least, most, strict=True)
    ]
    if sum(unwrapped) < room * 0.7:  # the rest is still enough for the columns of prose
        least = unwrapped

    def at(scale: float) -> list[float]:
        return [min(max(scale * bulk[column] ** 0.6, least[column]), most[column]) for column in columns]

    low, high = 0.0, room * 10
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) < room else (low, middle)
    return [max(width, CELL_GAP + 1) * room / sum(at(low)) for width in at(low)]


def settle(grids: Sequence[Grid]) -> None:
    """Gives tables with the same headings, such as the register's, the same columns, and measures rows."""
    alike: dict[str, list[Grid]] = {}
    for grid in grids:
        if grid.style != "chart" and grid.rows[0].kind == "head":
            alike.setdefault(repr(grid.rows[0]), []).append(grid)
    for first, *others in filter(lambda group: len(group) > 1, alike.values()):
        rows = [row for grid in (first, *others) for row in grid.rows]
        widths = widths_for(first, rows, sum(first.widths))
        for grid in (first, *others):
            grid.widths = widths
    for grid in grids:
        grid.heights = _heights_in(grid)
        if grid.heights[0] > TALLEST_WHOLE:  # repeated, such headings would leave no room for the rows
            grid.rows[0].kind = "body"


def _heights_in(grid: Grid) -> list[float]:
    size = TYPE_SIZES[grid.style]

    def height(line: Text | Drawing, width: float) -> float:
        if isinstance(line, Drawing):
            return line.height
        return ceil(sum(_word_ems(line)) * size / max(width - CELL_GAP, size)) * size * LEADING

    cells = (zip(row.cells, grid.widths, strict=True) for row in grid.rows)
    return [
        max(sum(height(line, width) for line in cell) for cell, width in row) + ROW_PADDING for row in cells
    ]


def _word_ems(line: Text) -> list[float]:
    """A generous guess, since Word may set the text in another font."""
    words = [0.0]
    for span in line:
        for piece in WORD.findall(span.text):
            ems = sum(map(_ems, piece)) * SIZES.get(span.role, 1)
            if piece == " ":
                words += [ems, 0.0]
            else:
                words[-1] += ems
    return words


def _ems(character: str) -> float:
    if character in NARROW:
        return 0.34
    if character in BROAD or character >= "\N{CJK RADICAL REPEAT}":
        return 1.0
    return 0.72 if character.isupper() else 0.64
