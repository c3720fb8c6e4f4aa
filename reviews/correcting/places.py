"""Where a document holds running text. Checks, charts, sources and cards are code's, and have no place."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from exports.document import (
    Block,
    Callout,
    Document,
    Heading,
    Items,
    Paragraph,
    Quote,
    Section,
    Table,
    unfolded,
)
from prose.segments import Prose

TITLE = "title"


class Place(NamedTuple):
    key: str  # its section, and its number there
    section: Section | None  # None for the document's title
    block: Block | None  # None for any title
    prose: Prose
    put: Callable[[Prose], None]


def places_in(document: Document) -> Iterator[Place]:
    yield Place(TITLE, None, None, document.title, partial(setattr, document, "title"))
    for section in document.sections:
        yield Place(f"{section.key}-0", section, None, section.title, partial(setattr, section, "title"))
        held = ((block, *text) for block in unfolded(section.blocks) for text in _texts(block))
        for number, (block, prose, put) in enumerate(held, 1):
            yield Place(f"{section.key}-{number}", section, block, prose, put)


def _texts(block: Block) -> Iterator[tuple[Prose, Callable[[Prose], None]]]:
    match block:
        case Heading() | Quote():
            yield block.text, partial(setattr, block, "text")
        case Paragraph():
            yield from _paragraphs([block])
        case Items():
            yield from _paragraphs(block.items)
        case Callout():
            yield from _paragraphs(block.paragraphs)
        case Table():
            for row in (block.headers, *block.rows):
                yield from ((cell, partial(row.__setitem__, n)) for n, cell in enumerate(row))


def _paragraphs(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[Prose, Callable[[Prose], None]]]:
    for paragraph in paragraphs:
        if paragraph.lead:
            yield paragraph.lead, partial(setattr, paragraph, "lead")
        yield paragraph.text, partial(setattr, paragraph, "text")
