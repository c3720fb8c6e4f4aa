"""A value that a person gives for a figure: in a what-if, or as what the figure turned out to be."""

import re
from collections.abc import Mapping
from decimal import Decimal

from accounts.errors import Refused
from prose.numerals import is_printable, storable
from prose.scanner import read_quantity
from prose.units import PERCENT
from provenance.figures import Figure, Origin
from provenance.matching import same_kind
from provenance.sheet import Sheet

PLAIN_DECIMAL = re.compile(r"-?\d{1,30}(\.\d{1,30})?")


def read_changes(sheet: Sheet, values: Mapping[str, object], names: Mapping[str, str]) -> dict[str, Decimal]:
    """`names` are what some figures may be called besides their ids."""
    changes = {}
    for name, value in values.items():
        ref = names.get(name.strip().lower(), name.strip().upper())
        figure = sheet.figures.get(ref)
        if figure is None or not (ref in sheet.entries or figure.origin is Origin.STATED):
            others = "".join(f", or {name}" for name in names)
            raise Refused(f"This run has no entry {name}. Name an entry of its register, such as A4{others}.")
        if ref in changes:
            raise Refused(f"{name} is given twice.")
        changes[ref] = read_value(figure, value)
    return {ref: changes[ref] for ref in sheet.figures if ref in changes}  # one order, however they came


def read_value(figure: Figure, value: object) -> Decimal:
    """A number in the figure's own unit, so 2.5 for 2.5%; or words such as "EUR 280k"."""
    amount = _amount(figure, value)
    if amount is None or not is_printable(amount):
        raise Refused(f"{str(value)!r} is no value for {figure.ref}, which is {figure.text}.")
    now = figure.value or 0
    if amount < 0 <= now:
        raise Refused(f"{figure.ref} cannot be negative.")
    if figure.unit == PERCENT and amount > 100 >= now:
        raise Refused(f"{figure.ref} is a share, so it cannot be above 100%.")
    return storable(amount)


def _amount(figure: Figure, value: object) -> Decimal | None:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return Decimal(str(value))
    if not isinstance(value, str):
        return None
    text = value.strip()
    if PLAIN_DECIMAL.fullmatch(text):
        return Decimal(text)
    quantity = read_quantity(text)
    is_all_of_it = quantity and quantity.text == text and quantity.high is None
    return quantity.value if quantity and is_all_of_it and same_kind(quantity, figure.unit) else None
