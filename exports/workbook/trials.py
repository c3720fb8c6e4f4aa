"""The plan at other values of one entry, from which its swing and its break-even are read."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from exports.workbook import formulas
from exports.workbook.grid import Cell, Live, Page, Place
from exports.workbook.wiring import Wiring
from exports.workbook.workings import label_of
from prose.numerals import NO_VALUE
from prose.units import PERCENT
from provenance.figures import Figure
from provenance.sheet import BREAK_EVEN_HALVINGS, BREAK_EVEN_REACH, QUESTION

LOW, HIGH, TRIED, MEETS, PATH = range(5)


def trials_page(wiring: Wiring, name: str) -> Page:
    page = Page(name, wiring.words["tab_trials"], [14] * (PATH + 1))
    page.add(Cell(wiring.words["how_trials_work"], "note", span=PATH + 1))
    for ref in wiring.refs:
        if question := QUESTION.fullmatch(wiring.sheet.figures[ref].formula):
            kind, result, second, third = question.groups()
            page.add(Cell(f"{ref}  {label_of(wiring, wiring.sheet.figures[ref])}", "heading", span=PATH + 1))
            if kind == "when":
                _Trials(wiring, page, second, result).at(ref, third)
            else:
                _Trials(wiring, page, third, result, second).halving(ref)
    return page


@dataclass
class _Trials:
    """Rows in which the figures between an entry and the result are worked out again, as `Sheet` does it."""

    wiring: Wiring
    page: Page
    entry: str
    result: str
    target: str = ""

    def __post_init__(self) -> None:
        self.sheet, words = self.wiring.sheet, self.wiring.words
        self.path = self.sheet.path(self.entry, *filter(None, (self.result, self.target)))
        self.columns = {self.entry: TRIED} | {f.ref: column for column, f in enumerate(self.path, PATH)}
        self.page.widths += [14] * (PATH + len(self.path) - len(self.page.widths))
        low, high, meets = (words[key] if self.target else "" for key in ("low_end", "high_end", "holds"))
        headers = [low, high, self.entry, meets, *(figure.ref for figure in self.path)]
        self.page.add(*(Cell(header, "header right") for header in headers))

    def at(self, ref: str, end: str) -> None:
        row = self.page.next_row
        self._add(
            None,
            None,
            self._amount(partial(self.wiring.cell, end), self.sheet.value(end)),
            self.sheet.value(end),
        )
        self.wiring.answers[ref] = partial(self._cell, row, self.result)

    def halving(self, ref: str) -> None:
        now, first = self.sheet.value(self.entry) or Decimal(0), self.page.next_row
        cell, is_share = partial(self.wiring.cell, self.entry), self.sheet.figures[self.entry].unit == PERCENT
        low, high = abs(now) / BREAK_EVEN_REACH, abs(now) * BREAK_EVEN_REACH
        high, cap = (min(high, Decimal(100)), "MIN({},1)") if is_share else (high, "{}")
        lowest = self._amount(lambda page: f"ABS({cell(page)})/{BREAK_EVEN_REACH}", low)
        highest = self._amount(lambda page: cap.format(f"ABS({cell(page)})*{BREAK_EVEN_REACH}"), high)
        meets_when_low = self._add(None, None, lowest, low)
        self._add(None, None, highest, high)
        ends = [f"C{first + 1}", f"C{first + 2}"]
        for step in range(BREAK_EVEN_HALVINGS + 1):
            middle, row = (low * high).sqrt(), self.page.next_row + 1
            bounds = [
                self._amount(partial(_fixed, end), value)
                for end, value in zip(ends, (low, high), strict=True)
            ]
            if step == BREAK_EVEN_HALVINGS:
                self.page.add(*bounds)
                break
            tried = self._amount(partial(_fixed, f"SQRT(A{row}*B{row})"), middle)
            low, high = (
                (middle, high)
                if self._add(bounds[0], bounds[1], tried, middle) == meets_when_low
                else (low, middle)
            )
            ends = [f"IF(D{row}=D{first + 1},C{row},A{row})", f"IF(D{row}=D{first + 1},B{row},C{row})"]
        last = self.page.next_row - 1

        def answer(page: Page) -> str:
            places = ((first, MEETS), (first + 1, MEETS), (last, LOW), (last, HIGH))
            at_low, at_high, low, high = (Place(self.page, *place).seen_from(page) for place in places)
            return f'IF(OR({cell(page)}<=0,{at_low}={at_high}),"{NO_VALUE}",IF({at_low}=1,{low},{high}))'

        self.wiring.answers[ref] = answer

    def _add(self, low: Cell | None, high: Cell | None, tried: Cell, value: Decimal | None) -> bool:
        """One trial. Returns whether it meets the target."""
        row, values = self.page.next_row, self.sheet.supposing(self.entry, value, self.path)
        cells = [
            Cell(
                Live(partial(self._formula, row, figure), formulas.in_cell(values[figure.ref], figure.unit)),
                "number",
                self.wiring.number_format(figure.ref),
            )
            for figure in self.path
        ]
        meets, verdict = False, None
        if self.target:
            reached, needed = (values.get(ref, self.sheet.value(ref)) for ref in (self.result, self.target))
            meets = reached is not None and needed is not None and reached >= needed
            verdict = Cell(Live(partial(self._meets, row), int(meets)), "number")
        self.page.add(low, high, tried, verdict, *cells)
        return meets

    def _amount(self, formula: Callable[[Page], str], value: Decimal | None) -> Cell:
        live = Live(formula, formulas.in_cell(value, self.sheet.figures[self.entry].unit))
        return Cell(live, "number", self.wiring.number_format(self.entry))

    def _cell(self, row: int, ref: str, page: Page) -> str:
        if ref not in self.columns:
            return self.wiring.cell(ref, page)
        return Place(self.page, row, self.columns[ref]).seen_from(page)

    def _formula(self, row: int, figure: Figure, page: Page) -> str:
        def cell(ref: str) -> str:
            return self._cell(row, ref, page) if ref in self.columns else self.wiring.measure(ref, page)

        return formulas.or_no_value(formulas.arithmetic(figure.formula, cell))

    def _meets(self, row: int, page: Page) -> str:
        reached, needed = (self._cell(row, ref, page) for ref in (self.result, self.target))
        return f"IFERROR(IF(ROUND({reached}-{needed},9)>=0,1,0),0)"


def _fixed(formula: str, _: Page) -> str:
    return formula
