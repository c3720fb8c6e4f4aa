"""The sheet of assumptions: the register, and every other figure that a person may change."""

from collections.abc import Iterator
from itertools import takewhile

from django.utils.text import capfirst

from exports.document import Card, Cards, Heading
from exports.register_blocks import card_of
from exports.wording import Wording
from exports.workbook.formulas import in_cell
from exports.workbook.grid import Cell, Live, Page, Place
from exports.workbook.wiring import Wiring
from prose.segments import Cite, Prose
from provenance.figures import Figure, Origin

COLUMNS = {
    "ref": 7,
    "statement": 46,
    "value": 16,
    "mark": 7,
    "original": 16,
    "low_end": 15,
    "high_end": 15,
    "confidence": 13,
    "basis": 36,
    "if_wrong": 30,
    "validate_by": 32,
    "history": 28,
}
NUMBERS = ("value", "original", "low_end", "high_end", "confidence")
VALUE, ARGUED, HIGH = (list(COLUMNS).index(key) for key in ("value", "original", "high_end"))
CONTEXT_WORDS = 7  # of the brief, on either side of a stated figure


def inputs_page(wiring: Wiring, name: str) -> Page:
    words = wiring.words
    page = Page(name, words["tab_inputs"], list(COLUMNS.values()), next_row=2)
    in_view = HIGH + 2
    page.add(Cell(words["how_to_change"], "note", span=in_view))
    if headlines := wiring.document.headlines:  # so that a planner sees the effect while typing
        watched = Prose.joined("   |   ", (Prose.of(each.label, ": ", each.value) for each in headlines))
        page.add(Cell(watched, "watched", span=in_view))
    page.add(*(Cell(words[key], "header" + " right" * (key in NUMBERS)) for key in COLUMNS))
    page.frozen = (page.next_row, 0)
    levers = wiring.document.lever_names()
    names = {each.value.figure: wiring.sheet.spell(each.label) for each in headlines}
    names |= {ref: name.capitalize() for ref, name in levers.items()}
    stated, planned = (
        [ref for ref in wiring.refs if wiring.original.figures[ref].origin is origin]
        for origin in (Origin.STATED, Origin.PLANNED)
    )
    wiring.labels |= {ref: names.get(ref) or _in_the_brief(wiring.original.figures[ref]) for ref in stated}
    _add_chosen(wiring, page, words["origin_stated"], sorted(stated, key=lambda ref: ref not in levers))
    for heading, cards in _register(wiring):
        page.add_across(heading, "group")
        for card in cards:
            _add_entry(wiring, page, card)
    _add_chosen(wiring, page, f"{words['origin_planned']} {words['how_shares_work']}", planned)
    return page


def _register(wiring: Wiring) -> Iterator[tuple[Prose, list[Card]]]:
    """As the document groups it, then any entry that it rests on without listing."""
    heading, listed = Prose.of(wiring.words["tab_inputs"]), set()
    for block in wiring.document.blocks():
        if isinstance(block, Heading):
            heading = block.text
        elif isinstance(block, Cards):
            yield heading, [card for card in block.cards if card.ref not in listed]
            listed |= {card.ref for card in block.cards}
    say = Wording(wiring.document.language, wiring.words)
    entries = [e for ref, e in wiring.sheet.entries.items() if ref in wiring.refs and ref not in listed]
    if entries:
        yield say("tab_inputs"), [card_of(entry, Prose.of(), say) for entry in entries]


def _add_entry(wiring: Wiring, page: Page, card: Card) -> None:
    ref = card.ref
    wiring.labels[ref] = wiring.sheet.spell(card.statement)
    ends = [
        Cell(Cite(figure=end), "number quiet", wiring.number_format(end)) if end in wiring.refs else Cell("")
        for end in (f"{ref}.low", f"{ref}.high")
    ]
    page.add(
        Cell(ref, "text quiet"),
        Cell(Prose.joined("\n", [card.statement, wiring.edition.finding(ref)])),
        *_value(wiring, ref),
        *ends,
        Cell(card.confidence, "number quiet"),
        *(Cell(text, "text quiet") for text in (card.basis, card.if_wrong, card.validate_by, card.history)),
    )


def _add_chosen(wiring: Wiring, page: Page, heading: str, refs: list[str]) -> None:
    if refs:
        page.add_across(heading, "group")
    for ref in refs:
        label = wiring.labels[ref] = _label(wiring, ref)
        row = page.add(Cell(ref, "text quiet"), Cell(label), *_value(wiring, ref))
        page.cells |= {(row, column): Cell("") for column in range(ARGUED + 1, len(COLUMNS))}
        if wiring.original.figures[ref].high is not None:
            page.cells[row, HIGH] = _top_of_range(wiring, ref)
            wiring.tops[ref] = Place(page, row, HIGH)


def _value(wiring: Wiring, ref: str) -> tuple[Cell, Cell, Cell]:
    shown = wiring.number_format(ref).replace("%", "#%")  # room for a finer rate than was argued
    argued = wiring.argued(ref)
    return Cell(Cite(figure=ref), "input", shown), wiring.number(ref)[1], Cell(argued, "number quiet", shown)


def _top_of_range(wiring: Wiring, ref: str) -> Cell:
    """As in a what-if, a typed value replaces the whole range."""
    figure, now = wiring.original.figures[ref], wiring.sheet.figures[ref]
    top = in_cell(figure.high, figure.unit)

    def formula(page: Page) -> str:
        cell = wiring.cell(ref, page)
        return cell if now.high is None else f"IF({wiring.has_moved(ref, page)},{cell},{top})"

    live = Live(formula, wiring.value(ref) if now.high is None else top)
    return Cell(live, "number quiet", wiring.number_format(ref))


def _label(wiring: Wiring, ref: str) -> str:
    figure = wiring.original.figures[ref]
    if figure.origin is Origin.STATED:
        return wiring.labels[ref]
    # A share that no table prints is known by the amount that it gives.
    fed = (name for name in wiring.refs if ref in wiring.sheet.figures[name].inputs)
    known = next(filter(None, map(wiring.labels.get, [ref, *fed])), figure.field.replace("_", " "))
    return capfirst(figure.about) or known


def _in_the_brief(figure: Figure) -> str:
    """Its own words, as far as the next number, which the document may not cite."""

    def nearest(words: list[str]) -> list[str]:
        return list(takewhile(lambda word: not any(map(str.isdigit, word)), words[:CONTEXT_WORDS]))

    before, after = figure.about.partition("⟦")[0], figure.about.partition("⟧")[2]
    before, after = " ".join(nearest(before.split(" ")[:0:-1])[::-1]), " ".join(nearest(after.split(" ")))
    return f"“…{before}{figure.text}{after}…”"
