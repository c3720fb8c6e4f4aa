"""What renderers share: prose as pieces that carry their marks, and how a table's columns are set."""

import re
from typing import NamedTuple
from urllib.parse import quote

from django.utils.text import slugify

from exports.document import Card, Link, Table
from prose.quotes import curled
from prose.segments import Cite, Prose
from provenance.sheet import Sheet

LONGEST_SLUG = 60  # with a prefix and three bytes a letter, within any file system's limit
CARD_FIELDS = tuple(Card.model_fields)
KEPT_IN_ADDRESS = ":/?#@!$&*+,;=%"  # a bracket or a space would end a link early
LONGEST_UNBROKEN = 20  # characters: a figure in words may be longer than a line
MARK = re.compile(r"\D([A-Z]\d+)")


class Piece(NamedTuple):
    """Words, or one figure."""

    text: str
    figure: str = ""
    mark: str = ""  # "†A4", "§D2†A4", "=", or nothing for a stated figure


def typeset(sheet: Sheet, prose: Prose) -> Prose:
    """As a page, a slide or a screen shows it. Markdown, JSON and workbooks keep what was typed."""
    return curled(sheet.current(prose), sheet.language)


def pieces(sheet: Sheet, prose: Prose) -> list[Piece]:
    return [
        Piece(s)
        if isinstance(s, str)
        else Piece(sheet.figures[s.figure].text, s.figure, sheet.mark(s.figure))
        for s in typeset(sheet, prose).segments
    ]


def slug_of(sheet: Sheet, title: Prose) -> str:
    """For a file's name."""
    return slugify(sheet.spell(title), allow_unicode=True)[:LONGEST_SLUG].rstrip("-")


def address_of(link: Link) -> str:
    return quote(link.url, safe=KEPT_IN_ADDRESS)


def unbroken(figure: str) -> str:
    return figure.replace(" ", "\N{NO-BREAK SPACE}") if len(figure) <= LONGEST_UNBROKEN else figure


def lines_in(prose: Prose, separator: str = "\n") -> list[Prose]:
    if not any(separator in segment for segment in prose.segments if isinstance(segment, str)):
        return [Prose.of(prose) if prose.otherwise else prose]
    lines: list[list[str | Cite]] = [[]]
    for segment in prose.segments:
        first, *others = [segment] if isinstance(segment, Cite) else segment.split(separator)
        lines[-1].append(first)
        lines += [[other] for other in others]
    return [Prose.of(*line) for line in lines]


def entries_in(mark: str) -> list[str]:
    """The register's entries that a mark names."""
    return MARK.findall(mark)


def figure_columns(table: Table) -> list[bool]:
    """For each column, whether it holds no words, and so is aligned as numbers are."""
    return [
        all(_is_wordless(row[index]) for row in table.rows if index < len(row))
        for index in range(len(table.headers))
    ]


def _is_wordless(cell: Prose) -> bool:
    return not any(c.isalpha() for segment in cell.segments if isinstance(segment, str) for c in segment)
