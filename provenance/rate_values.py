"""A rate's value, as a person or a spreadsheet writes it. Runs take it as fact, so doubt is refused."""

import re
import unicodedata
from decimal import Decimal

from accounts.errors import Refused
from prose.numerals import is_printable, storable
from prose.scanner import Quantity, read_quantity
from prose.units import COUNT, kind_of, read_unit, unit_of

EXPONENT = re.compile(r"\d(?:[.,]\d{1,20})?[eE][+-]?\d{1,2}")  # how a spreadsheet shortens a long number
POINT_AND_THREE_DIGITS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")
WHAT_IT_IS_PER = re.compile(r"(?:\bper\b|/)\s*\w.*", re.IGNORECASE)
EXCHANGE_RATE = re.compile(r"\b[A-Z]{3}/[A-Z]{3}\b")
PLAINLY_MEANT = ("EUR", "GBP")  # by € and £, which a few small currencies share


def read_rate(value: object, unit: str = "") -> tuple[Decimal, str]:
    """The amount and its unit, which is written in `value`, given as `unit`, or both."""
    written, unit = (unicodedata.normalize("NFC", part).strip() for part in (str(value), unit))
    text = f"{Decimal(written.replace(',', '.')):f}" if EXPONENT.fullmatch(written) else written
    quantity = read_quantity(text)
    if quantity is None or not _stands_alone(quantity, text) or not is_printable(quantity.value):
        raise Refused(f'{written!r} is not one value. Write it with its unit, like "EUR 7.50" or "0.8%".')
    amount = quantity.value if isinstance(value, str) else Decimal(written)
    if (doubt := POINT_AND_THREE_DIGITS.search(text)) and amount == int(doubt[0].replace(".", "")):
        raise Refused(
            f"In {written!r} the point could mark decimals or thousands. Write {doubt[0]}0 or {amount}."
        )
    if _holds_a_number(unit):
        raise Refused(
            f"{unit!r} is not a unit. Put the whole number in the value, in quotes if it has a comma."
        )
    return storable(amount), _unit(quantity, text, unit)


def _stands_alone(quantity: Quantity, text: str) -> bool:
    """Not so the number in "#DIV/0!", "(7)", "under 7" or "7 or 8"."""
    before, after = text[: quantity.start], text[quantity.end :]
    return before in ("", "+") and quantity.high is None and not _holds_a_number(after)


def _holds_a_number(words: str) -> bool:
    """Digits, or a scale such as "k" or "thousand", outside a phrase like "per 1,000 views"."""
    rest = WHAT_IT_IS_PER.sub("", words)
    scaled = (read_quantity(f"EUR 1 {word.removesuffix('s')}") for word in re.findall(r"\w+", rest))
    return bool(re.search(r"\d", rest)) or any(one and one.value != 1 for one in scaled)


def _unit(quantity: Quantity, text: str, given: str) -> str:
    whole = f"{text} {given}".strip()
    for sign in (quantity, read_quantity(f"1 {given}")):
        is_shared = sign and len(sign.currencies) > 1 and sign.currencies[0] not in PLAINLY_MEANT
        if sign and is_shared and not any(code in whole for code in sign.currencies):
            raise Refused(
                f"{whole!r} could be in several currencies. Write its code, like {sign.currencies[0]}."
            )
    stated = read_unit(given, "")
    if exchange := EXCHANGE_RATE.search(text):
        own = read_unit(exchange[0], "")
    else:
        own = (
            read_unit(text[quantity.end :], stated) if quantity.kind == "count" else unit_of(quantity, stated)
        )
    if kind_of(stated) == COUNT:  # a noun, such as "per click", adds nothing to a currency
        return stated if own == COUNT else own
    if kind_of(own) not in (COUNT, stated):
        raise Refused(f"The value {text!r} is not in {given!r}, the unit given for it.")
    return stated
