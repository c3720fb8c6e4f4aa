"""A table as a sheet. Figures that the document stacks in one cell get a column each, as numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from exports.document import NOTHING, Heading, Table, unfolded
from exports.office.measuring import ems
from exports.workbook.grid import Cell, Page
from exports.workbook.measures import Measure, Parts, keys_of, parts_of, spreads
from exports.workbook.wiring import Wiring
from prose.segments import Prose
from provenance.figures import Origin

WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,8}")
CHARACTERS_PER_EM = 2.0  # a column's width counts digits, which are a little over half an em
NARROWEST, WIDEST, PLAIN_WIDTH = 9, 46, 38


def table_pages(wiring: Wiring, others_name: str) -> list[Page]:
    """A sheet for each table with numbers in it, and one for all the rest."""
    pages, others = [], Page(others_name, wiring.words["tab_tables"], [])
    for name, title, table in _titled_tables(wiring):
        width = len(table.headers)
        rows = [(row + [Prose.of()] * width)[:width] for row in (*table.rows, *filter(None, [table.total]))]
        page = Page(name, title, [])
        columns = [_Column(wiring, page, table, rows, index) for index in range(width)]
        if not any(column.has_workings for column in columns):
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
        self.cells = [
            Parts(row[0], {}) if self.is_first else parts_of(wiring.original, row[index]) for row in rows
        ]
        self.keys = keys_of(self.cells[: self.body])
        self.is_spread = spreads(self.cells[: self.body])
        self.has_words = any(wiring.sheet.spell(cell.text) not in ("", NOTHING) for cell in self.cells)

    @property
    def has_workings(self) -> bool:
        """Numbers other than those quoted from the brief."""
        refs = (measure.ref for cell in self.cells for measure in cell.measures.values())
        return any(self.wiring.original.figures[ref].origin is not Origin.STATED for ref in refs)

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
        are_names = self.is_first and all(len(text.partition("\n")[0]) < WIDEST for text in texts)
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
        column = self._open(max(_width_for(texts) + 3, min(_width_for(headers) + 2, 26)), "")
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
        for key in keys_of(self.cells):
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
        if below:
            self._put(index + below, 0, Cell("", f"text {style}"))
        for offset, cell in enumerate(self.wiring.number(measure.ref, style, words)):
            self._put(index + below, column + offset, cell)

    def _put(self, index: int, column: int, cell: Cell) -> None:
        self.page.cells[self.top + self.header_rows + index, column] = cell

    def _style(self, index: int) -> str:
        return "total" if index >= self.body else ""

    def _mark_width(self, measures: list[Measure]) -> float:
        return max(ems(self.wiring.sheet.mark(measure.ref)) for measure in measures) * 1.6 + 1.5


def _width_for(texts: list[str]) -> float:
    longest = max((ems(line) for text in texts for line in text.split("\n")), default=0) * CHARACTERS_PER_EM
    return min(max(longest + 2, NARROWEST), WIDEST if longest < WIDEST * 3 else WIDEST * 1.5)
