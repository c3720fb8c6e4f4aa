"""The passage that best shows why something was found. It is pieces of plain text, never markup."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dashboard.search.words import Term, fold

LEAD_IN = 60  # characters before the first match
LENGTH = 240


class Piece(NamedTuple):
    text: str
    is_match: bool


def best_line(lines: Sequence[str], terms: Sequence[Term]) -> int:
    """The first with the most terms, and a sentence rather than a bare heading."""
    patterns = [(term.text, re.compile(term.pattern)) for term in terms]
    best, most = 0, (0, False)
    for number, line in enumerate(map(fold, lines)):
        found = sum(text in line and bool(pattern.search(line)) for text, pattern in patterns)
        if (score := (found, len(line) > LEAD_IN)) > most:
            best, most = number, score
            if score == (len(terms), True):
                break
    return best


def highlighted(text: str, terms: Sequence[Term]) -> list[Piece]:
    pieces, reached = [], 0
    for start, end in _matches(text, terms):
        pieces += [Piece(text[reached:start], False), Piece(text[start:end], True)]
        reached = end
    return [piece for piece in (*pieces, Piece(text[reached:], False)) if piece.text]


def excerpt(line: str, terms: Sequence[Term]) -> list[Piece]:
    first = next(iter(_matches(line, terms)), (0, 0))[0]
    start = 0 if len(line) <= LENGTH else max(0, first - LEAD_IN)
    if start:  # at a word's edge, where the script has any
        start = line.find(" ", start, first) + 1 or start
    end = start + LENGTH
    if end < len(line) and (space := line.rfind(" ", first + LEAD_IN, end)) > 0:
        end = space
    return highlighted("…" * bool(start) + line[start:end] + "…" * (end < len(line)), terms)


def _matches(text: str, terms: Sequence[Term]) -> list[tuple[int, int]]:
    """Spans of `text`, though found in its folded form, whose length may differ."""
    folded = fold(text)
    origins: Sequence[int] = range(len(text) + 1)
    if not text.isascii():
        origins = [*(place for place, character in enumerate(text) for _ in fold(character)), len(text)]
    spans: list[tuple[int, int]] = []
    for first, last in sorted(match.span() for term in terms for match in re.finditer(term.pattern, folded)):
        start, end = origins[first], max(origins[last], origins[last - 1] + 1)
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans
