"""Shares that total exactly 100, and amounts that total exactly the whole."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from prose.formulas import CONSTANTS
from prose.segments import Cite
from provenance.register import Register

WHOLE = Decimal(100)


def exact_shares(weights: Sequence[Decimal]) -> list[Decimal]:
    """In proportion to the weights, by largest remainder: whole numbers if they came so, else tenths."""
    total = sum(weights, Decimal(0))
    if total == WHOLE and all(weight == weight.to_integral_value() for weight in weights):
        return [Decimal(int(weight)) for weight in weights]
    tenths = [weight * WHOLE * 10 / total for weight in weights]
    shares = [int(exact) for exact in tenths]
    by_remainder = sorted(range(len(weights)), key=lambda index: shares[index] - tenths[index])
    for index in by_remainder[: int(WHOLE) * 10 - sum(shares)]:
        shares[index] += 1
    return [Decimal(share) / 10 for share in shares]


def parts_of(
    register: Register, whole: str, formulas: Sequence[str], unit: str, about: Callable[[int], str]
) -> list[Cite]:
    """A figure for each formula, except that the largest is the whole less the others.

    So the parts sum to the whole whatever rounding does, in a what-if too.
    """
    largest = max(range(len(formulas)), key=lambda index: register.result_of(formulas[index], unit) or 0)
    parts = {
        i: register.derive(formula, unit, about(i)) for i, formula in enumerate(formulas) if i != largest
    }
    rest = " - ".join([whole, *(part.figure for part in parts.values())])
    # A bare constant is no formula: it would have no inputs.
    parts[largest] = register.derive(formulas[largest] if rest in CONSTANTS else rest, unit, about(largest))
    return [parts[index] for index in range(len(formulas))]
