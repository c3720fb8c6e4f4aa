"""Units: `%`, `x`, a currency (`EUR`), an exchange rate (`EUR/USD`), or a noun that is counted.

Arithmetic tracks currencies alone. Nouns are left out, since leads times a close rate are rightly sales.
"""

import re
from functools import cache, lru_cache

from babel.numbers import list_currencies

from prose.scanner import Quantity, read_quantity

PERCENT = "%"
MULTIPLE = "x"
COUNT = "count"
LONGEST_NOUN = 40

Currencies = frozenset[tuple[str, int]]  # each with its exponent
NO_CURRENCY: Currencies = frozenset()

MONEY = re.compile(r"([A-Z]{3})(?:/([A-Z]{3}))?")


@lru_cache(maxsize=256)
def currencies_of(unit: str) -> Currencies:
    if not (match := MONEY.fullmatch(unit)):
        return NO_CURRENCY
    return frozenset((code, power) for code, power in zip(match.groups(), (1, -1), strict=True) if code)


def unit_with(currencies: Currencies) -> str | None:
    """None for a mix that no figure has, such as euros times euros."""
    by_power = sorted(currencies, key=lambda pair: -pair[1])
    if [power for _, power in by_power] not in ([], [1], [1, -1]):
        return None
    return "/".join(code for code, _ in by_power) or COUNT


def kind_of(unit: str) -> str:
    """What two figures must share to be the same figure: the unit, with every noun alike."""
    return unit if unit in (PERCENT, MULTIPLE) or currencies_of(unit) else COUNT


def unit_of(quantity: Quantity, home_currency: str) -> str:
    """A sign that several currencies share, such as $, means the brief's own if it can."""
    if quantity.kind == "money":
        return home_currency if home_currency in quantity.currencies else quantity.currencies[0]
    return {"percent": PERCENT, "multiple": MULTIPLE, "count": COUNT}[quantity.kind]


def read_unit(text: str, home_currency: str) -> str:
    """A unit as a model or a person words it: "EUR per lead", "% of clicks", "€", "people"."""
    if codes := list(dict.fromkeys(code for code in re.findall(r"\b[A-Z]{3}\b", text) if is_currency(code))):
        return "/".join(codes[:2])
    quantity = read_quantity(f"1 {text}")
    if quantity and quantity.kind != "count":
        return unit_of(quantity, home_currency)
    if text.strip().lower() in ("x", "×", "multiple", "ratio"):
        return MULTIPLE
    noun = re.match(r"[^\W\d_]+(?:[ -][^\W\d_]+)?", text.strip())
    return noun[0].lower()[:LONGEST_NOUN] if noun else COUNT


@cache
def is_currency(code: str) -> bool:
    return code in list_currencies()


def has_a_scale(text: str) -> bool:
    """As "EUR million", "pence" and "bps" do. A value in such a unit would be read at the wrong size."""
    rest = re.sub(r"^\W+", "", re.sub(r"\b[A-Z]{3}\b", "", text.partition("/")[0]))
    return any(
        (one := read_quantity(f"1{gap}{rest}")) and one.value != 1 for gap in (" ", "") if rest[:1].isalpha()
    )
