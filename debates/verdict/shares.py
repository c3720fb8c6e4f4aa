"""Shares that total exactly 100, and amounts that total exactly the whole."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from pydantic import BaseModel

from prose.formulas import CONSTANTS
from prose.segments import Cite
from prose.units import PERCENT
from provenance.register import Register

WHOLE = Decimal(100)
ROUNDING_SLACK = Decimal("0.5")  # thirds written as 33.3 total 99.9


class Slice(BaseModel):
    share: Cite
    amount: Cite


def share_faults(shares: Iterable[Decimal]) -> Iterator[str]:
    if abs((total := sum(shares, Decimal(0))) - WHOLE) > ROUNDING_SLACK:
        yield f"The lines' shares total {total}, not 100."


def split(
    register: Register, whole: Cite, called: str, weights: Sequence[Decimal], names: Sequence[str]
) -> list[Slice]:
    """A decision's `lines`, as planned shares of a sum of money and the amounts that they come to."""
    shares = [
        register.plan(share, PERCENT, f"lines.{index}.share", f"{names[index]}: share of {called}")
        for index, share in enumerate(exact_shares(weights))
    ]
    formulas = [f"round({whole.figure} * {share.figure})" for share in shares]
    amounts = parts_of(register, whole.figure, formulas, register.currency, lambda n: f"{names[n]}: spend")
    return [Slice(share=share, amount=amount) for share, amount in zip(shares, amounts, strict=True)]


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


def shares_of(
    register: Register, whole: Cite, amounts: Sequence[Cite], about: Callable[[int], str]
) -> list[Cite]:
    """Of amounts that make up the whole, to a tenth of a point."""
    formulas = [f"round({amount.figure} / {whole.figure} * THOUSAND) / THOUSAND" for amount in amounts]
    return parts_of(register, "ONE", formulas, PERCENT, about)
