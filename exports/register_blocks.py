"""The register as part of a document: its entries, what to check first, and the legend with its tally."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from exports.document import Block, Card, Cards, Heading, Paragraph, Swing, Table, Tornado
from exports.wording import Wording
from prose.segments import Cite, Prose, prose_and_cites_in, prose_in
from provenance.figures import GLYPHS, NAMESPACES, NO_GUESS_MARK, Entry, Origin
from provenance.sensitivity import Sensitivity
from provenance.sheet import Sheet

ENTRY_NAMED = re.compile(r"\b[ADSF]\d+\b")


def cited_in(sheet: Sheet, anything: Any) -> list[str]:
    """The figures that some blocks, sections or replies print, in order and once each."""
    refs = dict.fromkeys(
        segment.figure
        for each in prose_and_cites_in(anything)
        for segment in (sheet.current(each).segments if isinstance(each, Prose) else [each])
        if not isinstance(segment, str)
    )
    return [ref for ref in refs if sheet.value(ref) is not None or sheet.figures[ref].name]


def entries_named_in(sheet: Sheet, anything: Any) -> set[str]:
    """Entries under its figures, and those that its words mention by id."""
    found = prose_and_cites_in(anything)
    named = {entry.ref for ref in cited_in(sheet, found) for entry in sheet.rests_on(ref)}
    words = " ".join(prose.spell(lambda _: " ") for prose in prose_in(found))
    return named.union(ENTRY_NAMED.findall(words)) & sheet.entries.keys()


def entries_to_list(sheet: Sheet, body: Any, history: Callable[[Entry], Prose]) -> list[Entry]:
    """Every entry but the D entries that nothing cites. A listed entry's own words count as citing."""
    unread = entries_named_in(sheet, body) | {
        r for r, e in sheet.entries.items() if e.origin is not Origin.DEBATED
    }
    listed: set[str] = set()
    while unread:
        listed |= unread
        entries = [sheet.entries[ref] for ref in unread]
        unread = entries_named_in(sheet, [entries, list(map(history, entries))]) - listed
    return [entry for ref, entry in sheet.entries.items() if ref in listed]


def entry_blocks(
    entries: Sequence[Entry], history: Callable[[Entry], Prose], say: Wording
) -> Iterator[Block]:
    for group in ("supplied", "grounded", "debated", "synthesis", "unsourced"):
        members = [entry for entry in entries if ("unsourced" if entry.unsourced else entry.origin) == group]
        if members:
            yield Heading(text=say(f"entries_{group}"))
            yield Cards(cards=[card_of(entry, history(entry), say) for entry in members])


def check_first_blocks(
    sheet: Sheet, ranked: Sequence[Sensitivity], result: Cite, target: Cite, noun: Prose, say: Wording
) -> Iterator[Block]:
    if not ranked:
        return
    yield Heading(text=say("check_first"))
    yield Paragraph(text=say("check_first_intro", results=noun, expected=result, target=target))
    swings = [
        Swing(entry=s.entry, statement=sheet.entries[s.entry].statement, at_low=s.at_low, at_high=s.at_high)
        for s in ranked
    ]
    yield Tornado(title=say("swing"), result=result, target=target, swings=swings)
    yield Table(
        headers=[say(key) for key in ("statement", "value", "range", "swing", "break_even")],
        rows=[
            [
                sheet.entries[s.entry].statement,
                Prose.of(Cite(figure=s.entry)),
                _range(sheet.entries[s.entry], say),
                say("range_from_to", low=s.at_low, high=s.at_high),
                break_even(s, say).or_else(say("no_break_even")),
            ]
            for s in ranked
        ],
    )


def break_even(sensitivity: Sensitivity, say: Wording) -> Prose:
    return say("misses_below" if sensitivity.more_is_better else "misses_above", value=sensitivity.break_even)


def legend_blocks(sheet: Sheet, cited: Iterable[str], say: Wording) -> Iterator[Block]:
    # The ends of a range, and asides, count as one with their entry.
    tally = Counter(sheet.figures[ref].origin for ref in {sheet.figures[ref].entry or ref for ref in cited})
    marks = {origin: f"{glyph}{NAMESPACES[origin]}" for origin, glyph in GLYPHS.items()}
    marks |= {Origin.STATED: say.phrases["no_mark"], Origin.PLANNED: NO_GUESS_MARK, Origin.DANGLING: "?"}
    marks[Origin.DERIVED] = f"{' '.join(GLYPHS[o] for o in list(GLYPHS)[1:])} {NO_GUESS_MARK}"
    shown = [origin for origin in Origin if tally[origin] or origin not in (Origin.SUPPLIED, Origin.DANGLING)]
    yield Heading(text=say("legend"))
    yield Table(
        headers=[say("meaning"), say("mark"), say("tally")],
        rows=[
            [say(f"origin_{origin}"), Prose.of(marks[origin]), Prose.of(str(tally[origin]))]
            for origin in shown
        ],
    )


def _range(entry: Entry, say: Wording) -> Prose:
    if entry.low == entry.high:
        return say("no_range")
    return say("range_from_to", low=Cite(figure=f"{entry.ref}.low"), high=Cite(figure=f"{entry.ref}.high"))


def card_of(entry: Entry, history: Prose, say: Wording) -> Card:
    return Card(
        ref=entry.ref,
        statement=entry.statement,
        value=Cite(figure=entry.ref),
        range=_range(entry, say),
        confidence=entry.confidence,
        basis=entry.basis,
        if_wrong=entry.if_wrong,
        validate_by=entry.validate_by,
        history=history,
    )
