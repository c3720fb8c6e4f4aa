"""A table as a sheet. Figures that the document stacks in one cell get a column each, as numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from exports.document import NOTHING, Heading, Table, unfolded
from exports.office.measuring import ems
from exports.printing import lines_in
from exports.workbook.grid import Cell, Page
from exports.workbook.wiring import Wiring
from prose.segments import Cite, Prose
from prose.units import kind_of

MOST_WORDS = 3  # beside a figure that still counts as a number: "at least", "a lead", "left over"
PLAIN_WORDS = re.compile(r"(?:[^\W\d_]|[ :’-])*")
WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,8}")
CHARACTERS_PER_EM = 2.0  # a column's width counts digits, which are a little over half an em
NARROWEST, WIDEST, PLAIN_WIDTH = 9, 38, 34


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


def table_pages(wiring: Wiring, others_name: str) -> list[Page]:
    """A sheet for each table with numbers in it, and one for all the rest."""
    pages, others = [], Page(others_name, wiring.words["tab_tables"], [])
    for name, title, table in _titled_tables(wiring):
        width = len(table.headers)
        rows = [(row + [Prose.of()] * width)[:width] for row in (*table.rows, *filter(None, [table.total]))]
        page = Page(name, title, [])
        columns = [_Column(wiring, page, table, rows, index) for index in range(width)]
        if not any(column.keys for column in columns):
            _add_plain(wiring, others, title, table)
            continue
        page.name, is_spread = wiring.names.unique(name), any(column.is_spread for column in columns)
        page.frozen = (page.next_row + 1 + is_spread, 1)
        if is_spread:  # it runs off the screen, so its numbers come before its words
            columns[1:] = sorted(columns[1:], key=lambda column: column.has_words + (not column.keys))
        for column in columns:
            column.add()
        pages.append(page)
    return pages + [others] * bool(others.cells)


def _titled_tables(wiring: Wiring) -> Iterator[tuple[str, str, Table]]:
    spell = wiring.sheet.spell
    uses = Counter(spell(block.text) for block in wiring.document.blocks() if isinstance(block, Heading))
    for section in wiring.document.sections:
        title = heading = spell(section.title)
        for block in unfolded(section.blocks):
            if isinstance(block, Heading):
                heading = spell(block.text)
            elif isinstance(block, Table) and block.headers:
                name = heading if uses[heading] == 1 else title
                yield name, " · ".join(dict.fromkeys([title, heading])), block


def _add_plain(wiring: Wiring, page: Page, title: str, table: Table) -> None:
    page.widths += [PLAIN_WIDTH] * (len(table.headers) - len(page.widths))
    page.add(Cell(title, "heading", span=len(table.headers)))
    page.add(*(Cell(header, "header") for header in table.headers))
    for row in (*table.rows, *filter(None, [table.total])):
        page.add(*(_text(wiring, cell, "total" * (row is table.total)) for cell in row))
    page.add()


def _text(wiring: Wiring, text: Prose, style: str, span: int = 1) -> Cell:
    is_count = all(isinstance(s, str) for s in text.segments) and WHOLE_NUMBER.fullmatch(text.spell(str))
    return Cell(int(text.spell(str)) if is_count else text, f"text {style}", span=span)


class _Column:
    """One of the document's columns, which may become several."""

    def __init__(self, wiring: Wiring, page: Page, table: Table, rows: list[list[Prose]], index: int) -> None:
        self.wiring, self.page, self.header, self.is_first = wiring, page, table.headers[index], index == 0
        self.top, self.body = page.next_row, len(table.rows)
        self.names = [wiring.sheet.spell(row[0]).partition("\n")[0] for row in rows]
        self.cells = [Parts(row[0], {}) if self.is_first else self._parts(row[index]) for row in rows]
        self.keys = self._keys(self.cells[: self.body])
        self.is_spread = self._spreads(self.cells[: self.body])
        self.has_words = any(wiring.sheet.spell(cell.text) not in ("", NOTHING) for cell in self.cells)

    @property
    def header_rows(self) -> int:
        return self.page.frozen[0] - self.top

    def add(self) -> None:
        start = len(self.page.widths)
        if self.is_spread:
            self._add_spread()
        elif any(cell.measures for cell in self.cells):
            self._add_single()
        else:
            self._add_texts()
        span, is_text = len(self.page.widths) - start, not self.keys or self.is_spread
        self.page.cells[self.top, start] = Cell(self.header, "header" + " right" * (not is_text), span=span)
        if not is_text:  # over the numbers, and not their marks
            self.page.cells[self.top, start] = Cell(self.header, "header right")
            self.page.cells[self.top, start + 1] = Cell("", "header")
        longest_word = max(map(ems, self.wiring.sheet.spell(self.header).split()), default=0)
        self.page.widths[start] = max(self.page.widths[start], longest_word * CHARACTERS_PER_EM + 4)

    def _add_texts(self) -> None:
        texts = [self.wiring.sheet.spell(cell.text) for cell in self.cells]
        column = self._open(_width_for(texts) + 2 * self.is_first, "")
        are_names = self.is_first and all(len(text) < WIDEST and "\n" not in text for text in texts)
        for index, cell in enumerate(self.cells):
            self._put(index, column, _text(self.wiring, cell.text, self._style(index) + " name" * are_names))

    def _add_single(self) -> None:
        """A number or words in each row. A total with more to say runs on below."""
        spell, marked = self.wiring.sheet.spell, self.wiring.sheet.figures
        measures = [m for cell in self.cells for m in cell.measures.values()]
        texts = [spell(c.text) for c in self.cells] + [
            m.before + marked[m.ref].text + m.after for m in measures
        ]
        headers = spell(self.header).split("\n")
        column = self._open(max(_width_for(texts) + 3, min(_width_for(headers) + 2, 18)), "")
        self._open(self._mark_width(measures), "")
        for index, cell in enumerate(self.cells):
            for below, measure in enumerate(cell.measures.values()):
                self._put_measure(index, column, measure, (measure.before, measure.after), below)
            if cell.text and spell(cell.text) != NOTHING:
                self._put(
                    index + len(cell.measures), column, _text(self.wiring, cell.text, self._style(index), 2)
                )
            elif not cell.measures:
                self._put(index, column, Cell(cell.text, f"number {self._style(index)}"))
                self._put(index, column + 1, Cell("", f"text {self._style(index)}"))

    def _add_spread(self) -> None:
        if self.has_words:
            self._add_texts()
        for key in self._keys(self.cells):
            measures = [cell.measures[key] for cell in self.cells if key in cell.measures]
            texts = [self.wiring.sheet.figures[measure.ref].text for measure in measures]
            column = self._open(_width_for([*texts, key[0]]) + 3, key[0])
            self._open(self._mark_width(measures), "")
            for index, cell in enumerate(self.cells):
                if key in cell.measures:
                    self._put_measure(index, column, cell.measures[key], ("", ""))
                else:
                    for blank in (column, column + 1):
                        self._put(index, blank, Cell("", f"text {self._style(index)}"))

    def _open(self, width: float, subheader: str) -> int:
        self.page.widths.append(width)
        column = len(self.page.widths) - 1
        if self.header_rows > 1:
            self.page.cells[self.top + 1, column] = Cell(subheader, "header right sub")
        return column

    def _put_measure(
        self, index: int, column: int, measure: Measure, words: tuple[str, str], below: int = 0
    ) -> None:
        header = self.wiring.sheet.spell(self.header).partition("\n")[0]
        called = (measure.before + measure.after).strip(" :") if self.is_spread else ""
        self.wiring.labels.setdefault(measure.ref, f"{self.names[index]} · {called or header}")
        style = "total under" if below else self._style(index)
        for offset, cell in enumerate(self.wiring.number(measure.ref, style, words)):
            self._put(index + below, column + offset, cell)

    def _put(self, index: int, column: int, cell: Cell) -> None:
        self.page.cells[self.top + self.header_rows + index, column] = cell

    def _style(self, index: int) -> str:
        return "total" if index >= self.body else ""

    def _mark_width(self, measures: list[Measure]) -> float:
        return max(ems(self.wiring.sheet.mark(measure.ref)) for measure in measures) * 1.6 + 1.5

    def _parts(self, cell: Prose) -> Parts:
        texts, measures = [], dict[Key, Measure]()
        for line in [] if cell.otherwise else lines_in(cell):
            found = [self._measure(factor) for factor in lines_in(line, " × ")]
            if not all(found):
                texts.append(line)
                continue
            for measure in filter(None, found):
                words = " ".join((measure.before + measure.after).split()).strip(":")
                kind = kind_of(self.wiring.sheet.figures[measure.ref].unit)
                measures[words, kind, sum(key[:2] == (words, kind) for key in measures)] = measure
        return Parts(Prose.joined("\n", texts) if measures else cell, measures)

    def _measure(self, line: Prose) -> Measure | None:
        cites = [segment for segment in line.segments if isinstance(segment, Cite)]
        if len(cites) != 1 or self.wiring.original.figures[cites[0].figure].high is not None:
            return None
        at = line.segments.index(cites[0])
        before, after = ("".join(map(str, side)) for side in (line.segments[:at], line.segments[at + 1 :]))
        words = before + after
        is_short = len(words.split()) <= MOST_WORDS and len(words) <= WIDEST and PLAIN_WORDS.fullmatch(words)
        return Measure(cites[0].figure, before, after) if is_short else None

    @staticmethod
    def _spreads(cells: list[Parts]) -> bool:
        return any(len(cell.measures) + bool(cell.text) > 1 for cell in cells)

    @staticmethod
    def _keys(cells: list[Parts]) -> list[Key]:
        """In an order that keeps each cell's own."""
        keys: list[Key] = []
        for cell in cells:
            own = list(cell.measures)
            for index, key in enumerate(own):
                if key not in keys:
                    keys.insert(
                        min((keys.index(k) for k in own[index:] if k in keys), default=len(keys)), key
                    )
        return keys


def _width_for(texts: list[str]) -> float:
    longest = max((ems(line) for text in texts for line in text.split("\n")), default=0) * CHARACTERS_PER_EM
    return min(max(longest + 2, NARROWEST), WIDEST if longest < WIDEST * 3 else WIDEST * 1.5)
