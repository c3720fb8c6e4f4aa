"""How a value is rounded and printed."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import overload

from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal, parse_pattern

from prose.units import MULTIPLE, PERCENT, currencies_of

NO_VALUE = "n/a"
LARGEST = Decimal(10) ** 18  # beyond any budget in any currency, and within Decimal's 28 digits
SMALLEST = Decimal(10) ** -9
CENT = Decimal("0.01")
WITH_CENTS, AS_IT_IS = parse_pattern("#,##0.00"), parse_pattern("#,##0.##")


def is_printable(value: Decimal) -> bool:
    return value.is_finite() and (not value or SMALLEST <= value.copy_abs() < LARGEST)


def storable(value: Decimal) -> Decimal:
    """A printable value, to Decimal's 28 digits. A zero loses its exponent, which may be of any size."""
    return +value if value else Decimal(0)


def rounded(value: Decimal, unit: str) -> Decimal:
    """A computed value, to the precision that suits its kind."""
    size = abs(value)
    if currencies_of(unit):
        is_exact = value % CENT == 0  # then it may be a line that must add up
        places = 0 if size >= 100 and not is_exact else max(2, 1 - value.adjusted())
    elif unit == PERCENT:
        places = max(1, 1 - value.adjusted())
    else:
        places = 0 if size >= 10 and unit != MULTIPLE else max(1, 1 - value.adjusted())
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0  # adding 0 turns -0 into 0


def numeral(value: Decimal | None, unit: str, language: str) -> str:
    if value is None:
        return NO_VALUE
    has_cents = currencies_of(unit) and value != value.to_integral_value()
    pattern = WITH_CENTS if has_cents else AS_IT_IS
    digits = format_decimal(value, pattern, locale_for(language), decimal_quantization=False)
    if currencies_of(unit):
        return f"{unit} {digits}"
    return digits + unit if unit in (PERCENT, MULTIPLE) else digits


@overload
def json_number(value: Decimal) -> float: ...
@overload
def json_number(value: None) -> None: ...
def json_number(value: Decimal | None) -> float | None:
    if value is None:
        return None
    return int(value) if value == value.to_integral_value() else float(value)


@cache
def locale_for(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")
