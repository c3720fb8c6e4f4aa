"""A document's sections as plain runs of prose, which can be set side by side."""

from exports.document import Block, Callout, Heading, Items, Paragraph, Quote, Section, Table, unfolded
from prose.segments import Prose


def passages_of(section: Section | None) -> list[Prose]:
    return [p for block in unfolded(section.blocks if section else ()) for p in passages_in(block) if p]


def passages_in(block: Block) -> list[Prose]:
    match block:
        case Paragraph():
            return [Prose.joined(" ", [block.lead or "", block.text])]
        case Items(items=paragraphs) | Callout(paragraphs=paragraphs):
            return [passage for paragraph in paragraphs for passage in passages_in(paragraph)]
        case Table():
            return [Prose.joined(" · ", cells) for cells in (*block.rows, block.total or [])]
        case Quote() | Heading():
            return [block.text]
    return []  # pictures repeat a table, and checks and cards are compared on their own
