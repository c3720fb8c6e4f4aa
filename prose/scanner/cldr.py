"""Words for months, spans of time, scales and currencies, from Babel's copy of the Unicode CLDR.

Each table is built on first use, so that importing the scanner reads no data.
"""

import re
from collections.abc import Iterable
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import format_compact_decimal, get_currency_name, get_decimal_symbol
from babel.units import format_unit

from prose.scanner.folding import fold

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "pl", "tr", "ru", "ar")
PLURAL_SAMPLES = (1, 2, 5, 11, 100)  # between them, these reach every plural form of those languages
CALENDAR_UNITS = ("day", "week", "month", "year")
CLOCK_UNITS = ("second", "minute", "hour")


def _words(phrases: Iterable[str]) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]+", fold(" ".join(phrases)).text.lower()))


@cache
def months() -> frozenset[str]:
    contexts = [Locale(code).months[context] for code in LANGUAGES for context in ("format", "stand-alone")]
    return _words(name for context in contexts for name in context["wide"].values())


@cache
def time_units(units: tuple[str, ...], counts: tuple[int, ...] = PLURAL_SAMPLES) -> frozenset[str]:
    phrases = (
        format_unit(count, f"duration-{unit}", locale=code)
        for code in LANGUAGES
        for unit in units
        for count in counts
    )
    return _words(phrases) - {"an"}  # a French year, and an English article


@cache
def scales() -> dict[str, int]:
    """Thousand, million and billion in full, as in "2 Millionen"."""
    table: dict[str, int] = {}
    for code in LANGUAGES:
        for scale in (10**3, 10**6, 10**9):
            for count in PLURAL_SAMPLES:
                name = _words([format_compact_decimal(count * scale, format_type="long", locale=code)])
                if len(name) == 1:
                    table.setdefault(min(name), scale)
    return table


@cache
def currency_codes() -> frozenset[str]:
    """Every ISO code that is legal tender somewhere."""
    territories = get_global("territory_currencies").values()
    return frozenset(code for uses in territories for code, _, until, tender in uses if tender and not until)


@cache
def currency_names() -> dict[tuple[str, ...], str]:
    """English names, such as ("kenyan", "shillings"), and their codes."""
    return {
        tuple(re.findall(r"\w+", get_currency_name(code, count, "en").lower())): code
        for code in sorted(currency_codes())
        for count in (1, 2)
    }


def writes_decimal_comma(language: str) -> bool:
    try:
        return get_decimal_symbol(Locale.parse(language.replace("_", "-"), sep="-")) == ","
    except (ValueError, UnknownLocaleError):
        return False  # the tag is only a hint, often a model's
