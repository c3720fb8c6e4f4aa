"""Blocks as the plain lines of a speaker's notes."""

from collections.abc import Iterable, Iterator, Mapping

from exports import document as tree
from exports.editions import Edition
from exports.flattening import passages_in
from exports.slides.exhibits import body_of
from exports.slides.slide import Grid
from prose.segments import Prose


def lines_of_notes(blocks: Iterable[tree.Block], edition: Edition, words: Mapping[str, str]) -> Iterator[str]:
    spell = edition.sheet.spell
    for block in tree.unfolded(blocks):
        match block:
            case tree.Quote(by=Prose() as by):
                yield f"{edition.original.spell(by)}: {edition.original.spell(block.text)}"
            case tree.Paragraph():
                yield " ".join(spell(part) for part in (block.lead, block.text) if part)
            case tree.Items(items=paragraphs) | tree.Callout(paragraphs=paragraphs):
                yield from lines_of_notes(paragraphs, edition, words)
            case tree.Sources():
                for link in block.links:
                    excerpt = edition.original.spell(link.excerpt) if link.excerpt else ""
                    yield "\n".join(filter(None, [spell(link.title), link.url, excerpt]))
            case tree.Table() | tree.Checks() | tree.Cards():
                grid = body_of(block, edition, words)
                assert isinstance(grid, Grid)
                yield " · ".join(spell(header) for header in grid.headers if header)
                for row in grid.rows:
                    yield " · ".join(map(spell, row.cells))
                    yield from lines_of_notes(row.notes, edition, words)
            case _:
                yield from map(spell, passages_in(block))
