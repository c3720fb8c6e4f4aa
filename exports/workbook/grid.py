"""A workbook before it is written. Cells are placed first, because formulas need every address."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from exports.office.text import xml_safe
from prose.segments import Cite, Prose

LONGEST_NAME = 31
NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\\s]+")
FIRST_ROW = 3  # below the title, the labels and a gap


class Place(NamedTuple):
    page: "Page"
    row: int
    column: int

    def seen_from(self, page: "Page") -> str:
        cell = str(xl_rowcol_to_cell(self.row, self.column))
        return cell if page is self.page else f"'{self.page.name}'!{cell}"


class Live(NamedTuple):
    formula: Callable[["Page"], str]  # for the page that it stands on
    value: str | float  # its result today, for readers that do not calculate


@dataclass(frozen=True)
class Cell:
    """A lone citation is a number, and prose is text that follows its figures."""

    content: str | float | Cite | Prose | Live
    style: str = "text"  # keys of styles.STYLES, with spaces between
    number_format: str = ""
    span: int = 1
    link: "Page | None" = None


@dataclass(eq=False)
class Page:
    name: str
    title: str
    widths: list[float]  # in characters
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    next_row: int = FIRST_ROW
    frozen: tuple[int, int] = (0, 0)  # rows and columns, which are repeated in print too

    def add(self, *cells: Cell | None) -> int:
        """A row. Returns its number."""
        column = 0
        for cell in cells:
            if cell:
                self.cells[self.next_row, column] = cell
            column += cell.span if cell else 1
        self.next_row += 1
        return self.next_row - 1

    def add_across(self, content: str | Prose | Live, style: str) -> None:
        self.add(Cell(content, style, span=len(self.widths)))


class Names:
    """Excel refuses a sheet's name that is long, repeated, reserved, or has certain signs in it."""

    def __init__(self) -> None:
        self._taken = {"history"}

    def unique(self, wanted: str) -> str:
        name = NOT_IN_NAMES.sub(" ", xml_safe(wanted)).replace("'", "’").strip() or "–"
        name = "".join(character for character in name if character <= "\uffff") or "–"  # these count double
        candidate, number = _shortened(name, LONGEST_NAME), 1
        while candidate.lower() in self._taken:
            number += 1
            candidate = f"{_shortened(name, LONGEST_NAME - 4)} {number}"
        self._taken.add(candidate.lower())
        return candidate


def _shortened(name: str, length: int) -> str:
    return name if len(name) <= length else (name[:length].rpartition(" ")[0] or name[: length - 1]) + "…"
