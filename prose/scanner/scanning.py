"""The walk over a text that reads each number and asks whether it is a figure."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from prose.scanner.ages import is_age
from prose.scanner.amounts import amount_openers, read_amount
from prose.scanner.apposition import is_apposed
from prose.scanner.codes import end_of_chain, is_code, is_list_number
from prose.scanner.compounds import extend, read_split
from prose.scanner.dates import is_moment, is_year
from prose.scanner.durations import is_duration
from prose.scanner.folding import Folded, fold
from prose.scanner.idioms import is_idiom
from prose.scanner.labels import end_of_label
from prose.scanner.names import is_name
from prose.scanner.phrases import is_in_phrase
from prose.scanner.quantity import Quantity
from prose.scanner.reading import Reading
from prose.scanner.scores import is_score
from prose.scanner.shapes import blank_shapes
from prose.scanner.specifications import is_specification
from prose.scanner.structure import is_structural
from prose.scanner.tokens import Token, tokenise, unlink

NOT_A_FIGURE = (
    is_code,
    is_moment,
    is_duration,
    is_age,
    is_specification,
    is_score,
    is_name,
    is_apposed,
    is_structural,
    is_idiom,
    is_in_phrase,
)

_remembered: ContextVar[dict[tuple[str, str], list[Quantity]]] = ContextVar("remembered")


@contextmanager
def scans_remembered() -> Iterator[None]:
    """Within it each text is scanned once. A run reads a reply to try it, to show it and to enter it."""
    outer = _remembered.set({})
    try:
        yield
    finally:
        _remembered.reset(outer)


def scan(text: str, language: str = "en") -> list[Quantity]:
    """The figures in `text`, in order and never overlapping. `language` only breaks ties in notation."""
    known = _remembered.get({})
    if (text, language) not in known:
        folded = fold(text)
        first = tokenise(blank_shapes(folded.text))
        known[text, language] = [_quantity(figure, folded, text) for figure in _figures(first, language)]
        unlink(first)
    return list(known[text, language])


def read_quantity(text: str, language: str = "en") -> Quantity | None:
    """The first number in a short text that is known to hold a figure, be it "2027" or "one"."""
    folded = fold(text)
    token = tokenise(folded.text)
    while not token.is_edge:
        if amount := read_amount(token, language):
            return _quantity(extend(amount, language), folded, text)
        token = token.next
    return None


def _figures(token: Token, language: str) -> Iterator[Reading]:
    openers = amount_openers()
    while token.text:
        if token.shape == "digits" or token.key in openers:
            figures, token = _figures_at(token, language)
            yield from figures
        token = token.next


def _figures_at(token: Token, language: str) -> tuple[list[Reading], Token]:
    """The figures that start at `token`, and the last token that needs no second look."""
    if shares := read_split(token):
        return [] if is_in_phrase(shares[0]) else shares, shares[-1].last
    amount = read_amount(token, language)
    if amount is None:
        return [], token
    whole = extend(amount, language)
    # "Week 3 to 40%" opens with a label, while "in March 10-15%" is one range.
    if amount.is_bare and (whole.is_bare or not amount.after.joins):
        if is_code(amount) or is_list_number(amount):
            return [], amount.last
        if last := end_of_label(amount, language) or end_of_chain(amount):
            return [], last
        if not (whole is amount or amount.after.joins or is_in_phrase(whole)) and is_in_phrase(amount):
            return [], amount.last  # "Channel 4 to 40%"
        if is_year(amount) and (whole.high is None or is_year(whole)):
            return [], amount.last
    if any(rule(whole) for rule in NOT_A_FIGURE):
        return [], whole.last
    return [whole], whole.last


def _quantity(reading: Reading, folded: Folded, source: str) -> Quantity:
    start, end = folded.source_span(reading.first.start, reading.last.end)
    return Quantity(
        start=start,
        end=end,
        text=source[start:end],
        value=reading.value,
        high=reading.high,
        kind=reading.kind,
        currencies=reading.currencies,
        step=reading.step,
    )
