"""A client's rate card: reading it from a CSV file, and adding all of it or none."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.models import Client
from briefs.reading import decode
from provenance.facts import add_rate
from provenance.models import Fact

LARGEST_CARD_BYTES = 1_000_000  # the most facts that a client may have, each at its longest
DELIMITERS = ",;\t|"
NEEDED = ("statement", "value")
COLUMNS = (*NEEDED, "unit", "source")
SUM = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)  # a sum of rates is no rate
FENCE = "```"  # closes a table that was copied from a chat
COMMA_AND_THREE_DIGITS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])")
DECIMAL_COMMA = re.compile(r"\d,(?!\d{3}|\d\d,)\d|(?<!\d)0,\d")

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Rate:
    statement: str
    value: object
    source: str
    unit: str = ""


def add_rate_card(actor: Actor, client: Client, card: Mapping[str, Rate]) -> list[Fact]:
    """`card` has each rate under the name of its place, such as "Line 4", for a refusal to point at."""
    actor.require("write")
    if not card:
        raise Refused("This rate card has no rates.")
    facts, places = [], dict[tuple[str, str], str]()
    with transaction.atomic():
        for place, rate in card.items():
            try:
                fact = add_rate(actor, client, rate.statement, rate.value, rate.source, rate.unit)
            except Refused as refusal:
                raise _refusal(place, str(refusal)) from None
            if (first := places.setdefault((fact.statement.casefold(), fact.unit), place)) != place:
                raise _refusal(place, f"{first} already gives {fact.statement!r}. Keep one of them.")
            facts.append(fact)
    return facts


def read_rate_card(content: bytes, name: str, source: str = "") -> dict[str, Rate]:
    """A line that names no source has `source`, or else the file's name."""
    header, lines = _table(decode(content, name, LARGEST_CARD_BYTES), name)
    card = {}
    for number, cells in lines:
        if (
            "".join(cells) in ("", FENCE)
            or _headings(cells) == header
            or SUM.fullmatch(next(filter(None, cells)))
        ):
            continue
        if any(cells[len(header) :]):
            fault = "It has more cells than the header. Put a cell that holds a comma in quotes."
            raise _refusal(f"Line {number}", fault)
        row = dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=False))
        card[f"Line {number}"] = Rate(
            row["statement"], row["value"], row["source"] or source or name, row["unit"]
        )
    _refuse_doubtful_commas(card)
    return card


def _table(text: str, name: str) -> tuple[list[str], Iterator[Line]]:
    """The header, past any title, and the lines below it. The delimiter is whichever splits the header."""
    for delimiter in DELIMITERS:
        lines = _lines(text, delimiter)
        with suppress(Refused):  # quoting that is broken only under the wrong delimiter
            header = next((h for _, cells in lines if set(NEEDED) <= set(h := _headings(cells))), None)
            if header:
                break
    else:
        raise Refused(
            f"{name} has no header with a statement and a value. Start it with: {','.join(COLUMNS)}"
        )
    if twice := [column for column in COLUMNS if header.count(column) > 1]:
        raise Refused(f"{name} has two columns called {twice[0]!r}. Keep one of them.")
    return header, lines


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = reader.line_num + 1  # a quoted cell may span lines
    except csv.Error as error:
        raise _refusal(f"Line {number}", f"Its quotes do not pair up ({error}).") from None


def _headings(cells: list[str]) -> list[str]:
    return [cell.casefold() for cell in cells]


def _refuse_doubtful_commas(card: Mapping[str, Rate]) -> None:
    """1,250 is over a thousand, unless the card writes other decimals with a comma."""
    if any(DECIMAL_COMMA.search(str(rate.value)) for rate in card.values()):
        for place, rate in card.items():
            if doubt := COMMA_AND_THREE_DIGITS.search(str(rate.value)):
                choices = f"Write {doubt[0]}0 or {doubt[0].replace(',', '')}."
                raise _refusal(
                    place, f"In {rate.value!r} the comma could mark decimals or thousands. {choices}"
                )


def _refusal(place: str, fault: str) -> Refused:
    return Refused(f"{place}: {fault} Nothing was added.")
