"""Find given figures, however they are spelled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from prose.claims.found import FigureFound
from prose.claims.rules import words_in
from prose.claims.spelling import pieces
from prose.scanner import Quantity, read_quantity, scan

DISTINCTIVE = 1000  # smaller whole numbers turn up in any copy by chance, so their unit must agree too
PAST_ANY_YEAR = 10_000  # from here a number is no date, and is reported even where it poses as a label
FEWEST_STEPS = 10  # a rounding tells a figure when it keeps two digits: 1.2m for 1,240,000, but not 1m
NEARBY = 40  # characters: room for the longest numeral with its scale and currency

NUMERAL = re.compile(r"(?<![\d.,])\d")


def find_figures(text: str, figures: Sequence[Quantity], language: str = "en") -> list[FigureFound]:
    """Each place where one of `figures`, or an end of its range, is given away, in order."""
    if not figures:
        return []
    return [
        FigureFound(written.text, written.start, written.end, figure)
        for written in sorted(_numbers(text, language), key=lambda number: number.start)
        for figure in dict.fromkeys(figures)
        if _gives_away(written, figure, text)
    ]


def _numbers(text: str, language: str) -> Iterator[Quantity]:
    end = 0
    for quantity in scan(text, language):
        yield from _large_labels(text, end, quantity.start, language)
        yield quantity
        end = quantity.end
    yield from _large_labels(text, end, len(text), language)


def _large_labels(text: str, start: int, end: int, language: str) -> Iterator[Quantity]:
    """Numbers that the scanner leaves alone, as in "Project 350000" and "#Road350k"."""
    while numeral := NUMERAL.search(text, start, end):
        at = numeral.start()
        number = read_quantity(text[at : min(end, at + NEARBY)], language)
        start = at + (number.end if number else 1)
        if number and number.value >= PAST_ANY_YEAR:
            yield replace(number, start=at + number.start, end=start)


def _gives_away(written: Quantity, figure: Quantity, text: str) -> bool:
    told = [
        end for end in _ends(figure) if any(_rounds_to(end, said, written.step) for said in _ends(written))
    ]
    if not told:
        return False
    if written.kind != "count":
        return _units_agree(written, figure, told[0])
    if told[0] >= PAST_ANY_YEAR:
        return True
    following = next(
        (piece.key for piece in pieces(text[written.end : written.end + NEARBY].lstrip("-"))), ""
    )
    if following in words_in("size"):
        return False
    counts_something = following.isalpha() and following not in words_in("function_word")
    return figure.kind == "count" or told[0] >= DISTINCTIVE or not counts_something


def _units_agree(written: Quantity, figure: Quantity, value: Decimal) -> bool:
    if written.kind != "money":
        return written.kind == figure.kind
    return value >= DISTINCTIVE or not set(written.currencies).isdisjoint(figure.currencies)


def _ends(quantity: Quantity) -> list[Decimal]:
    return [abs(end) for end in (quantity.value, quantity.high) if end is not None]


def _rounds_to(value: Decimal, said: Decimal, step: Decimal) -> bool:
    if value == said:
        return True
    return value >= DISTINCTIVE and said >= FEWEST_STEPS * step and abs(value - said) * 2 <= step
