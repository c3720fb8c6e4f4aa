"""What a model says that a brief holds, and what is left of that once code has looked for it there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from briefs.fields import QUESTIONS, is_a_budget
from briefs.quotes import Span, find_quote
from prose.scanner import Quantity, scan
from prose.units import unit_of
from runs.replies import Few, Line, Name

LISTS = ("dates", "benchmarks")  # these have many values, which conflict only if they are about one thing
State = Literal["found", "missing", "conflict", "settled"]


class Said(BaseModel):
    quote: Line
    reading: Line
    confidence: int


class Valued(BaseModel):
    quote: Line
    value: Name
    about: Name
    confidence: int


class Extracted(BaseModel):
    language: Name
    currency: Name
    market: Few[Said]
    product: Few[Said]
    audience: Few[Said]
    objective: Few[Said]
    campaign: Few[Said]
    budget: Few[Valued]
    dates: Few[Valued]
    benchmarks: Few[Valued]

    def claims(self, point: str) -> list[Said | Valued]:
        return list(getattr(self, point))


@dataclass(frozen=True)
class Value:
    """`text` and `quote` are cut from the brief, and are never the model's copy of it."""

    text: str
    quote: str
    span: Span
    confidence: int
    about: str = ""
    reading: str = ""
    amount: str = ""  # the same for one figure however it is spelt
    is_a_range: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    values: list[Value]
    settled: str = ""

    @property
    def question(self) -> str:
        return QUESTIONS[self.name]

    @property
    def state(self) -> State:
        if self.settled:
            return "settled"
        return "conflict" if self.rivals else "found" if self.values else "missing"

    @property
    def rivals(self) -> list[Value]:
        """The values that cannot all stand. A budget that is a range is at odds with itself."""
        if self.name not in LISTS:
            return self.values if len(self.values) > 1 or any(v.is_a_range for v in self.values) else []
        topics = [value.about.casefold() for value in self.values]
        return [value for value in self.values if value.about and topics.count(value.about.casefold()) > 1]

    @property
    def proposed(self) -> str:
        """What confirming it would settle. Of rivals, a person must choose."""
        return self.wording(self.values) if self.state == "found" else self.settled

    def wording(self, values: Iterable[Value]) -> str:
        """A bare date or rate says nothing, so those keep the words around them."""
        return "; ".join(dict.fromkeys(value.quote if self.name in LISTS else value.text for value in values))


def checked(text: str, extracted: Extracted) -> dict[str, list[Value]]:
    """By point, each different value that is really in the text."""
    values: dict[str, dict[tuple[str, str], Value]] = {point: {} for point in QUESTIONS}
    for point, _, value in _looked_up(text, extracted):
        if value:
            same = (value.about.casefold(), value.amount or value.text.casefold())
            values[point].setdefault(same, value)
    return {point: list(different.values()) for point, different in values.items()}


def faults_in(text: str, extracted: Extracted) -> list[str]:
    """For the model's second try."""
    return [
        f"Under {point}, {claim.value!r} is not spelt out inside an exact quote of the brief."
        if isinstance(claim, Valued)
        else f"A {point} quote is not in the brief word for word."
        for point, claim, value in _looked_up(text, extracted)
        if claim.quote.strip() and not value
    ]


def _looked_up(text: str, extracted: Extracted) -> Iterator[tuple[str, Said | Valued, Value | None]]:
    figures = scan(text)
    for point in QUESTIONS:
        for claim in extracted.claims(point):
            yield point, claim, _value(text, figures, point, claim, extracted.currency.strip().upper())


def _value(
    text: str, figures: list[Quantity], point: str, claim: Said | Valued, currency: str
) -> Value | None:
    if not (span := find_quote(text, claim.quote, whole_words=isinstance(claim, Valued))):
        return None
    quote, confidence = " ".join(text[span[0] : span[1]].split()), min(max(claim.confidence, 0), 100)
    if isinstance(claim, Said):
        return Value(quote, quote, span, confidence, reading=claim.reading)
    # The label is the model's own wording, so it may not bring a number with it.
    about = (
        "" if point == "budget" or scan(claim.about) or re.search(r"\d", claim.about) else claim.about.strip()
    )
    if point == "dates":
        within = find_quote(quote, claim.value, whole_words=True)
        return Value(quote[within[0] : within[1]], quote, span, confidence, about) if within else None
    if not (
        figure := _figure_meant(claim.value, (f for f in figures if f.start < span[1] and span[0] < f.end))
    ):
        return None
    if point == "budget" and not (figure.kind == "money" and is_a_budget(figure)):
        return None
    amount = f"{figure.value.normalize()} {figure.high} {unit_of(figure, currency)}"
    return Value(
        figure.text, quote, span, confidence, about, amount=amount, is_a_range=figure.high is not None
    )


def _figure_meant(words: str, figures: Iterable[Quantity]) -> Quantity | None:
    """Money first, where the quote has the same number twice."""
    meant = {quantity.value for quantity in scan(words)}
    return min((f for f in figures if f.value in meant), key=lambda f: f.kind != "money", default=None)
