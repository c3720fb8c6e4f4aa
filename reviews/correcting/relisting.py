"""Keeping a debate's register and legend true to its corrected text."""

from itertools import pairwise

from exports.document import Block, Cards, Document, Heading, Section
from exports.register_blocks import card_of, cited_in, entries_named_in, legend_blocks
from exports.wording import Wording
from prose.segments import Prose
from provenance.sheet import Sheet


def relist(document: Document, sheet: Sheet, say: Wording) -> None:
    """Every entry that it cites has a card. A number with no source loses its card with its sentence."""
    heading, sections = Heading(text=say("entries_corrected")), document.sections
    body = [block for block in document.blocks() if not isinstance(block, Cards)]
    named = entries_named_in(sheet, [document.title, document.notices, [s.title for s in sections], body])
    if not (register := next((section for section in sections if section.key == "register"), None)):
        sections.insert(-1, register := Section(key="register", title=heading.text, blocks=[]))
    blocks = (
        register.blocks[: register.blocks.index(heading)] if heading in register.blocks else register.blocks
    )
    groups = [block for block in blocks if isinstance(block, Cards)]
    for group in groups:
        group.cards = [c for c in group.cards if c.ref in named or not sheet.entries[c.ref].unsourced]
    unlisted = named - {card.ref for group in groups for card in group.cards}
    added = [card_of(entry, Prose.of(), say) for ref, entry in sheet.entries.items() if ref in unlisted]
    register.blocks = _without_empty_groups([*blocks, heading, Cards(cards=added)])
    document.sections = [section for section in sections if section.blocks]
    _recount(document, sheet, say)


def _without_empty_groups(blocks: list[Block]) -> list[Block]:
    def is_empty(block: Block | None) -> bool:
        return isinstance(block, Cards) and not block.cards

    return [
        block
        for block, following in pairwise([*blocks, None])
        if block and not is_empty(block) and not (isinstance(block, Heading) and is_empty(following))
    ]


def _recount(document: Document, sheet: Sheet, say: Wording) -> None:
    method, legend = next(s for s in document.sections if s.key == "method"), Heading(text=say("legend"))
    if legend in method.blocks:
        del method.blocks[method.blocks.index(legend) :]
    if cited := cited_in(sheet, [document.title, document.sections, document.notices]):
        method.blocks += legend_blocks(sheet, cited, say)
