"""What of a deliverable a client may see. A section, block or notice is left out unless it is named."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from typing import Any

from pydantic_core import to_jsonable_python

from accounts.errors import Refused
from exports import document as tree
from exports.document import Block, Card, Document, Section
from exports.editions import Edition, authorship, wording_of
from exports.register_blocks import cited_in, entries_named_in, legend_blocks
from portal.snapshots import Snapshot
from portal.withheld import Withheld, withheld_in
from prose.segments import Cite, Prose, replace_prose
from provenance.figures import Figure, Origin
from runs.formats import format_of

REGISTER = "register"  # every format's
BLOCKS = (
    "heading", "paragraph", "items", "table", "quote", "callout", "checks", "bars", "tornado", "cards",
    "sources", "fold", "shares", "flighting", "funnel",
)  # fmt: skip
AUDIT_FLAGS = re.compile(r"\nAnswers audit flags? [\d, ]+\.$")  # the audit is not published


def snapshot_of(edition: Edition, agency: str) -> Snapshot:
    whole, sheet, kind = edition.delivered, edition.sheet, edition.run.format
    shown = format_of(kind).sections
    if not shown.for_clients:
        raise Refused(f"A run of the format {kind!r} cannot be published.")
    withheld = withheld_in(edition)
    sections = [
        _with_blocks(
            section, _allowed(section.blocks, withheld if section.key in withheld.sections else None)
        )
        for section in whole.sections
        if any(fnmatch(section.key, pattern) for pattern in (*shown.for_clients, REGISTER))
    ]
    notices = authorship(edition.run)
    notices += [notice for notice in whole.notices if notice.kind == "caution" and shown.cautions_for_clients]
    document = Document(
        title=whole.title,
        subtitle=Prose.joined(" · ", [whole.subtitle, agency]),
        language=whole.language,
        notices=notices,
        sections=sections,
        words=whole.words,
        levers={},
        twins={},
        headlines=whole.headlines,
    )
    _list_entries(document, edition, withheld)
    if cited := cited_in(sheet, document):
        say = wording_of(edition)
        _, *legend = legend_blocks(sheet, cited, say)
        document.sections.append(Section(key="legend", title=say("legend"), blocks=legend))
    return _sealed(document, edition)


def _allowed(blocks: Iterable[Block], withheld: Withheld | None) -> list[Block]:
    """What stands under one heading with a seat's own words only introduces them, and goes with them."""
    kept: list[Block] = []
    for part in _parts(blocks):
        if any(isinstance(block, tree.Quote) and block.by for block in part):
            continue
        cut = [new for block in part if block.kind in BLOCKS and (new := _cut(block, withheld))]
        if len(cut) == len(part) or not all(isinstance(block, tree.Heading) for block in cut):
            kept += cut
    return kept


def _parts(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    part: list[Block] = []
    for block in blocks:
        if isinstance(block, tree.Heading):
            yield part
            part = []
        part.append(block)
    yield part


def _cut(block: Block, withheld: Withheld | None) -> Block | None:
    if isinstance(block, tree.Fold):
        inside = _allowed(block.blocks, withheld)
        return tree.Fold(summary=block.summary, blocks=inside) if inside else None
    if isinstance(block, tree.Cards | tree.Callout) or not (withheld and withheld.is_in(block)):
        return block  # cards are cut field by field, and a callout is the ruling itself
    if isinstance(block, tree.Items | tree.Table):
        field = "items" if isinstance(block, tree.Items) else "rows"
        rest = [each for each in getattr(block, field) if not withheld.is_in(each)]
        smaller = block.model_copy(update={field: rest})
        return smaller if rest and not withheld.is_in(smaller) else None
    return None


def _list_entries(document: Document, edition: Edition, withheld: Withheld) -> None:
    """The register keeps the entries that the rest relies on, however indirectly."""
    cards = document.cards()
    body = [block for block in document.blocks() if not isinstance(block, tree.Cards)]
    titles = [document.title, *(section.title for section in document.sections)]
    unread = entries_named_in(edition.sheet, [titles, document.notices, document.headlines, body])
    listed: set[str] = set()
    while unread := unread & cards.keys() - listed:
        listed |= unread
        cards |= {ref: _card(cards[ref], edition, withheld) for ref in unread}
        unread = entries_named_in(edition.sheet, [cards[ref] for ref in unread])

    def kept(blocks: list[Block]) -> Iterator[Block]:
        for part in _parts(blocks):
            if not part or not isinstance(group := part[-1], tree.Cards):
                yield from part
            elif own := [cards[card.ref] for card in group.cards if card.ref in listed]:
                yield from (*part[:-1], tree.Cards(cards=own))

    sections = (_with_blocks(section, list(kept(section.blocks))) for section in document.sections)
    document.sections = [section for section in sections if section.blocks]


def _card(card: Card, edition: Edition, withheld: Withheld) -> Card:
    """Without who said what in the debate, and without the words or addresses of staff."""
    entry, say = edition.sheet.entries[card.ref], wording_of(edition)
    origin = say(f"origin_{entry.origin}")
    update = {"history": origin}
    if entry.origin is Origin.SUPPLIED:
        update["basis"] = origin
    elif entry.unsourced:
        update["basis"] = say("guess_unsourced")
    if entry.remark or (entry.turn or "").startswith("remark."):
        update["statement"] = origin
    if REGISTER in withheld.sections and withheld.is_in(card):
        texts = ("statement", "basis", "if_wrong", "validate_by")
        update |= {text: Prose.of(tree.NOTHING) for text in texts if withheld.is_in(getattr(card, text))}
    return card.model_copy(update=update)


def _with_blocks(section: Section, blocks: list[Block]) -> Section:
    return section.model_copy(update={"blocks": blocks})


def _sealed(document: Document, edition: Edition) -> Snapshot:
    sheet, printed = edition.sheet, set()

    def cite(cited: Cite) -> Any:
        printed.add(cited.figure)
        return cited

    def prose(text: Prose) -> Prose:
        segments = sheet.current(text).segments
        return Prose.of(*(cite(s) if isinstance(s, Cite) else AUDIT_FLAGS.sub("", s) for s in segments))

    document = Document.model_validate(replace_prose(to_jsonable_python(document), prose, cite))
    for number, section in enumerate((section for section in document.sections if section.number), 1):
        section.number = number
    figures = [
        Figure(ref=ref, origin=figure.origin, text=figure.text, value=figure.value, unit=figure.unit)
        for ref, figure in sheet.figures.items()
        if ref in printed
    ]
    return Snapshot(document=document, figures=figures, marks={f.ref: sheet.mark(f.ref) for f in figures})
