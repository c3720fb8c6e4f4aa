"""Every figure in one list, with its text for sentences."""

from functools import partial

from django.utils.text import capfirst

from exports.workbook import formulas
from exports.workbook.grid import Cell, Live, Page, Place
from exports.workbook.wiring import Wiring
from prose.numerals import NO_VALUE
from provenance.figures import NO_GUESS_MARK, Figure, Origin
from provenance.sheet import QUESTION

ROUNDED, PRINTED = 4, 5


def workings_page(wiring: Wiring, name: str) -> Page:
    words = wiring.words
    page = Page(name, words["tab_workings"], [10, 56, 18, 10, 14, 28, 44])
    page.add(
        *(Cell(words[key], "header") for key in ("ref", "figure")),
        Cell(words["value"], "header right"),
        Cell(words["mark"], "header"),
        Cell("≈", "header right"),
        *(Cell(words[key], "header") for key in ("as_printed", "formula")),
    )
    page.frozen = (page.next_row, 0)
    for ref in wiring.refs:
        figure, row = wiring.original.figures[ref], page.next_row
        wiring.printed[ref] = Place(page, row, PRINTED)
        rounded: Live | str = ""
        printed: Live | str = wiring.sheet.marked(ref)
        if wiring.is_input(ref) or figure.formula:
            shown = wiring.sheet.printed_value(ref)
            rounded = Live(partial(_rounding, wiring, figure), NO_VALUE if shown is None else float(shown))
            printed = Live(partial(_text, wiring, figure, Place(page, row, ROUNDED)), str(printed))
        page.add(
            Cell(ref, "text quiet"),
            Cell(label_of(wiring, figure)),
            *wiring.number(ref),
            Cell(rounded, "number quiet"),
            Cell(printed),
            Cell(figure.formula, "text quiet"),
        )
    return page


def label_of(wiring: Wiring, figure: Figure) -> str:
    known = wiring.labels.get(figure.ref) or capfirst(figure.about)
    if question := QUESTION.fullmatch(figure.formula):
        entry, key = (question[3], "swing") if question[1] == "when" else (question[4], "break_even")
        return f"{wiring.words[key]} · {wiring.labels.get(entry, entry)}"
    return known or wiring.labels.get(figure.entry or "", "")


def _rounding(wiring: Wiring, figure: Figure, page: Page) -> str:
    return formulas.rounding(figure, wiring.cell(figure.ref, page))


def _text(wiring: Wiring, figure: Figure, rounded: Place, page: Page) -> str:
    """The document's own spelling, such as "EUR 350k", for as long as the value is the document's."""
    sheet, ref, cell = wiring.original, figure.ref, rounded.seen_from(page)
    mark = NO_GUESS_MARK if figure.origin is Origin.STATED else sheet.mark_with_a_value(ref)
    moved = f"{formulas.numeral(figure.unit, cell)}&{formulas.literal(mark)}"
    argued, unknown = map(formulas.literal, (sheet.marked(ref), wiring.words["unknown"].lower()))
    return f"IF(ISNUMBER({cell}),IF({wiring.has_moved(ref, page)},{moved},{argued}),{unknown})"
