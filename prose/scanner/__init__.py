"""Find the figures in prose."""

import re
from decimal import Decimal

from prose.scanner.quantity import Kind, Quantity

__all__ = ["Kind", "Quantity", "read_quantity", "scan"]

_NUMBER = r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d{1,9})?"
_FIGURE = re.compile(
    rf"(?<![\w.,:/])(?P<sign>[A-Z]{{3}} |[$€£])?(?P<low>{_NUMBER})(?:–(?P<high>{_NUMBER}))?"
    r"(?P<scale>[kKmM]|bn| million)?(?P<unit> ?%|x)?(?![\w:/])"
)
_LABEL = re.compile(r"\b(?:week|day|month|year|phase|round|flag|aged)s? $", re.IGNORECASE)
_SCALES = {"k": 10**3, "m": 10**6, " million": 10**6, "bn": 10**9}
_SIGNS = {"$": ("USD", "CAD", "AUD"), "€": ("EUR",), "£": ("GBP",)}


def _quantity(match: re.Match[str]) -> Quantity:
    scale = _SCALES.get((match["scale"] or "").lower(), 1)
    low = Decimal(match["low"].replace(",", ""))
    high = Decimal(match["high"].replace(",", "")) * scale if match["high"] else None
    sign, unit = (match["sign"] or "").strip(), (match["unit"] or "").strip()
    kind: Kind = "money" if sign else "percent" if unit == "%" else "multiple" if unit else "count"
    step = Decimal(1).scaleb(int(low.as_tuple().exponent)) * scale
    currencies = _SIGNS.get(sign, (sign,)) if sign else ()
    return Quantity(match.start(), match.end(), match[0], low * scale, high, kind, currencies, step)


def scan(text: str, language: str = "en") -> list[Quantity]:
    """The figures in `text`, in order and never overlapping."""
    matches = _FIGURE.finditer(text)
    return [_quantity(m) for m in matches if not _LABEL.search(text[max(0, m.start() - 12) : m.start()])]


def read_quantity(text: str, language: str = "en") -> Quantity | None:
    """The first number in a short text that is known to hold a figure."""
    match = _FIGURE.search(text)
    return _quantity(match) if match else None
