"""The first sheet: what the workbook is, what to know first, and the figures and checks to watch."""

from collections.abc import Sequence
from functools import partial

from exports.document import Bars, Check, Funnel, Labelled, Shares
from exports.office.labels import key_to_marks, notice_labels
from exports.workbook.formulas import literal
from exports.workbook.grid import Cell, Live, Page, Place
from exports.workbook.inputs import ARGUED, VALUE
from exports.workbook.wiring import Wiring
from prose.segments import Prose


def summary_page(wiring: Wiring, name: str, agency: str, others: Sequence[Page]) -> Page:
    document, sheet, words = wiring.document, wiring.sheet, wiring.words
    page = Page(name, sheet.spell(document.title), [50, 19, 10, 19, 46], next_row=2)
    page.add_across(
        sheet.spell(Prose.joined(" · ", [agency, document.subtitle, wiring.edition.scenario])), "note"
    )
    for notice in wiring.edition.notices():
        page.add_across(sheet.spell(notice.text), "notice")
    _add_figures(wiring, page, Prose.of(words["figure"]), document.headlines)
    for block in document.blocks():
        match block:
            case Bars(bars=figures) | Shares(parts=figures) | Funnel(stages=figures):
                _add_figures(wiring, page, block.title, figures)
    if checks := list(document.checks()):
        page.add()
        page.add_across(words["all_checks"], "header")
    for check in checks:
        outcome = Live(partial(_outcome, wiring, check), words[check.outcome(sheet)])
        finding = Live(partial(_finding, wiring, check), sheet.spell(check.finding(sheet)))
        page.add(Cell(check.says), Cell(outcome, "text outcome"), Cell(finding, span=3))
    page.add()
    page.add_across(words["contents"], "header")
    for other in others:
        about = words["how_to_change"] if other.title == words["tab_inputs"] else other.title
        page.add(
            Cell(other.name, "text link", link=other),
            Cell(about * (about != other.name), "text quiet", span=4),
        )
    if key := key_to_marks(sheet, wiring.refs, words):
        page.add()
        page.add_across(words["legend"], "header")
        for sign, meaning in key.items():
            page.add_across(f"{sign}  {meaning}", "text")
    return page


def _add_figures(wiring: Wiring, page: Page, title: Prose, figures: Sequence[Labelled]) -> None:
    if not figures:
        return
    page.add()
    value, argued = (Cell(wiring.words[key], "header right") for key in ("value", "original"))
    page.add(Cell(title, "header"), value, Cell("", "header"), argued, Cell("", "header"))
    for each in figures:
        ref = each.value.figure
        was = Cell(wiring.argued(ref), "number quiet", wiring.number_format(ref))
        page.add(
            Cell(each.label), *wiring.number(ref, "name"), was, Cell(wiring.original.mark(ref), "number mark")
        )


def _outcome(wiring: Wiring, check: Check, page: Page) -> str:
    holds, fails, unknown = (literal(wiring.words[key]) for key in ("holds", "fails", "unknown"))
    return f"IFERROR(IF({wiring.holds(check, page)},{holds},{fails}),{unknown})"


def _finding(wiring: Wiring, check: Check, page: Page) -> str:
    if_holds, if_fails = (wiring.sentence(prose, page) for prose in (check.if_holds, check.if_fails))
    if if_holds == if_fails:
        return if_holds
    return f"IF(IFERROR({wiring.holds(check, page)},FALSE),{if_holds},{if_fails})"


def banner(wiring: Wiring, inputs: Page) -> Live:
    """For the top of every sheet. It calls the workbook a what-if as soon as any input is changed."""
    labels = notice_labels(wiring.edition, wiring.words)
    fixed = " · ".join(label for kind, label in labels.items() if kind != "what_if")
    changed = " · ".join(filter(None, [fixed, wiring.words["inputs_changed"]]))
    refs = list(filter(wiring.is_input, wiring.refs))

    def formula(page: Page) -> str:
        if not refs:
            return literal(fixed)
        first, last = inputs.frozen[0], inputs.next_row - 1
        now, argued = (
            f"{Place(inputs, first, column).seen_from(page)}:{Place(inputs, last, column).seen_from(inputs)}"
            for column in (VALUE, ARGUED)
        )
        return f"IF(SUMPRODUCT(--({now}<>{argued}))>0,{literal(changed)},{literal(fixed)})"

    return Live(formula, changed if any(wiring.value(ref) != wiring.argued(ref) for ref in refs) else fixed)
