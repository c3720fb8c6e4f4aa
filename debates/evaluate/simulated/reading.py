"""Finding a campaign's channels, and what each gets and brings, in the brief's own sentences."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from debates.simulated.prompt import Record, Shown
from prose.scanner import scan
from prose.units import COUNT, PERCENT

SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?!\s)|\n(?![\n\-*•|]|[^\n]{1,30}:))+")
CONVERTS = re.compile(r"(?i)convert|conversion|(?:went|go|goes) on to|bec[ao]me|turn(?:ed|s)? into")
SMALLEST_SPEND = Decimal("0.01")  # of the budget: less is a price or a unit cost
MOST_OF_THE_MONEY = range(60, 101)  # percentages that total otherwise are not shares of spend


@dataclass
class Found:
    spend: Shown | None = None
    share: Shown | None = None
    leads: Shown | None = None


def channels_in(record: Record, known_as: Mapping[str, str]) -> dict[str, Found]:
    pattern = re.compile("|".join(f"(?P<{key}>{words})" for key, words in known_as.items()), re.IGNORECASE)
    found: dict[str, Found] = {}
    for sentence, figures in _sentences(record):
        named = [(match.start(), str(match.lastgroup)) for match in pattern.finditer(sentence)]
        found |= {key: found.get(key, Found()) for _, key in named}
        figures_lead = named and figures and figures[0][0] < named[0][0]  # "60% on Meta", not "Meta 60%"
        for at, figure in figures:
            nearest = (
                [k for s, k in named if s > at] if figures_lead else [k for s, k in named if s < at][::-1]
            )
            if nearest:
                _note(found[nearest[0]], figure, record.budget)
    if int(sum(line.share.value for line in found.values() if line.share)) not in MOST_OF_THE_MONEY:
        for line in found.values():
            line.share = None
    return found


def conversion_in(record: Record) -> Shown | None:
    said = (f for sentence, figures in _sentences(record) if CONVERTS.search(sentence) for _, f in figures)
    return next((figure for figure in said if figure.unit == PERCENT and 0 < figure.value <= 100), None)


def _note(line: Found, figure: Shown, budget: Shown) -> None:
    if figure.unit == budget.unit and figure.value >= budget.value * SMALLEST_SPEND:
        line.spend = line.spend or figure
    elif figure.unit == PERCENT and figure.value > 0:
        line.share = line.share or figure
    elif figure.unit == COUNT and line.spend and figure.value >= 1:
        line.leads = line.leads or figure


def _sentences(record: Record) -> Iterator[tuple[str, list[tuple[int, Shown]]]]:
    """Each with its figures but the budget, by place. The prompt lists them in the brief's order."""
    pairs = zip(scan(record.brief), record.listed("B"), strict=False)
    placed = [(q.start, figure) for q, figure in pairs if q.text == figure.text and figure != record.budget]
    for sentence in SENTENCE.finditer(record.brief):
        start, end = sentence.span()
        yield sentence[0], [(at - start, figure) for at, figure in placed if start <= at < end]
