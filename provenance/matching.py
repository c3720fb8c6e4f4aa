"""Whether the value that a model wrote is the value of the figure that it named."""

from decimal import Decimal

from prose.scanner import Quantity
from prose.units import COUNT, MULTIPLE, kind_of, unit_of
from provenance.figures import Figure, Origin

MENTAL_ARITHMETIC = Decimal("0.05")  # "about 25,000" for 24,138 is a rounding, not a mistake
FURTHEST_SLIP = 20  # times: a dropped zero is within it, and EUR 39 for EUR 4M is not


def same_kind(meant: Quantity, unit: str) -> bool:
    """A number with no sign on it may be meant as anything."""
    home_currency = unit.partition("/")[0]
    written, wanted = unit_of(meant, home_currency), kind_of(home_currency)
    return written in (COUNT, wanted) or (written, wanted) == (MULTIPLE, COUNT)


def agrees(meant: Quantity, figure: Figure) -> bool:
    if figure.value is None or not same_kind(meant, figure.unit):
        return False
    slack = abs(figure.value) * MENTAL_ARITHMETIC
    # Rounding to the digit written is allowed, but "EUR 1M" is not a rounding of EUR 600k.
    slack = max(slack, meant.step / 2) if figure.origin is Origin.DERIVED else min(slack, meant.step / 2)
    ends = [(meant.value, figure.value), (meant.high or meant.value, figure.high or figure.value)]
    return all(abs(written - actual) <= slack for written, actual in ends)


def could_be(meant: Quantity, figure: Figure) -> bool:
    """Whether a wrong value is a slip about this figure, rather than a number about something else."""
    written, actual = abs(meant.value), abs(figure.value or Decimal(0))
    is_near = written < actual * FURTHEST_SLIP and actual < written * FURTHEST_SLIP
    return is_near and same_kind(meant, figure.unit)
