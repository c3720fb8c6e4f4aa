"""Which cell holds each figure, and the formulas that join the cells."""

from collections.abc import Callable, Iterator

from exports.document import Check
from exports.editions import Edition, wording_of
from exports.workbook import formulas
from exports.workbook.grid import Cell, Live, Names, Page, Place
from prose.segments import Cite, Prose, prose_and_cites_in
from provenance.figures import NO_GUESS_MARK, Origin
from provenance.sheet import RANGE_END

CHOSEN = (Origin.STATED, Origin.PLANNED)


class Wiring:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.sheet, self.original = edition, edition.sheet, edition.original
        self.document, self.words = edition.delivered, wording_of(edition).phrases
        self.names = Names()
        self.refs = self._needed()
        self.homes: dict[str, Place] = {}  # the one cell that holds or computes it. Others point there
        self.tops: dict[str, Place] = {}  # of a stated range
        self.printed: dict[str, Place] = {}  # its text and mark, for sentences
        self.answers: dict[str, Callable[[Page], str]] = {}  # to questions, which trials work out
        self.labels: dict[str, str] = {}

    def _needed(self) -> list[str]:
        """What the document cites in either wording, and what that rests on. Never the whole sheet."""
        document, cited = self.document, set[str]()
        for each in prose_and_cites_in([document.title, document.sections, document.headlines]):
            cited.update(_cited_in_any_wording(each) if isinstance(each, Prose) else [each.figure])
        needed = set().union(*map(self.sheet.beneath, cited))
        needed |= {entry for ref in needed if (entry := self.sheet.figures[ref].entry)}
        return [ref for ref in self.sheet.figures if ref in needed]

    def is_input(self, ref: str) -> bool:
        return ref in self.sheet.entries or self.original.figures[ref].origin in CHOSEN

    def value(self, ref: str) -> float | str:
        return formulas.in_cell(self.sheet.value(ref), self.sheet.figures[ref].unit)

    def argued(self, ref: str) -> float | str:
        return formulas.in_cell(self.original.value(ref), self.sheet.figures[ref].unit)

    def number_format(self, ref: str) -> str:
        return formulas.number_format(self.sheet.figures[ref].unit, self.sheet.printed_value(ref))

    def number(self, ref: str, style: str = "", words: tuple[str, str] = ("", "")) -> tuple[Cell, Cell]:
        """A figure's cell, with any words before and after it in its format, and the cell for its mark."""
        before, after = (f'"{word}"' if word else "" for word in words)
        cell = Cell(Cite(figure=ref), f"number {style}", before + self.number_format(ref) + after)
        mark: str | Live = self.sheet.mark(ref)
        if self.original.figures[ref].origin is Origin.STATED:  # until it is changed
            mark = Live(lambda page: f'IF({self.has_moved(ref, page)},"{NO_GUESS_MARK}","")', str(mark))
        return cell, Cell(mark, f"number {style} mark")

    def claim_homes(self, page: Page) -> None:
        for (row, column), cell in page.cells.items():
            if isinstance(cell.content, Cite):
                self.homes.setdefault(cell.content.figure, Place(page, row, column))

    def cell(self, ref: str, page: Page) -> str:
        return self.homes[ref].seen_from(page)

    def has_moved(self, ref: str, page: Page) -> str:
        return formulas.differs(self.cell(ref, page), self.argued(ref))

    def measure(self, ref: str, page: Page) -> str:
        """A range counts at its midpoint."""
        top = self._top(ref, page)
        return f"AVERAGE({self.cell(ref, page)},{top})" if top else self.cell(ref, page)

    def _top(self, ref: str, page: Page) -> str:
        figure = self.original.figures[ref]
        if ref in self.tops:
            return self.tops[ref].seen_from(page)
        return "" if figure.high is None else str(formulas.in_cell(figure.high, figure.unit))

    def formula_at(self, ref: str, place: Place) -> str:
        """Empty where the cell holds a plain number."""
        page, figure = place.page, self.sheet.figures[ref]
        if self.homes[ref] != place:
            return self.cell(ref, page)
        if ref in self.answers:
            return self.answers[ref](page)
        if end := RANGE_END.fullmatch(figure.formula):
            return (end[1] == "high" and self._top(end[2], page)) or self.cell(end[2], page)
        if not figure.formula:
            return self._following_its_twin(ref, page)
        formula = formulas.arithmetic(figure.formula, lambda name: self.measure(name, page))
        below = (self.sheet.figures[name] for name in self.sheet.beneath(ref))
        may_fail = any(each.value is None or "/" in each.formula or "_even" in each.formula for each in below)
        return formulas.or_no_value(formula) if may_fail else formula

    def _following_its_twin(self, ref: str, page: Page) -> str:
        """As in a what-if, an entry's change reaches the one that replaced it, until that is typed in."""
        leaders = [name for name in self.refs if ref in self.document.twins.get(name, ())]
        if not leaders or ref in self.edition.changes:
            return ""
        formula = str(self.argued(ref))
        for leader in leaders:
            cell = self.cell(leader, page)
            is_set = leader in self.edition.changes
            formula = cell if is_set else f"IF({self.has_moved(leader, page)},{cell},{formula})"
        return formula

    def sentence(self, prose: Prose, page: Page) -> str:
        parts = [
            self.printed[s.figure].seen_from(page) if isinstance(s, Cite) else formulas.literal(s)
            for s in prose.segments
        ]
        formula = "&".join(parts) or '""'
        cells = [self.cell(ref, page) for ref in prose.cited()]
        if prose.otherwise and cells:
            other = self.sentence(prose.otherwise, page)
            return f"IF(COUNT({','.join(cells)})={len(cells)},{formula},{other})"
        return formula

    def holds(self, check: Check, page: Page) -> str:
        """An error where either side has no value."""
        return f"ROUND({self.cell(check.left.figure, page)}-{self.cell(check.right.figure, page)},9)>=0"


def _cited_in_any_wording(prose: Prose) -> Iterator[str]:
    yield from prose.cited()
    if prose.otherwise:
        yield from _cited_in_any_wording(prose.otherwise)
