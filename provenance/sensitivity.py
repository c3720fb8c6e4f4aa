"""What to check first: the entries whose range moves the objective most."""

from decimal import Decimal

from pydantic import BaseModel

from prose.segments import Cite
from provenance.register import Register
from provenance.sheet import BREAK_EVEN, WHEN

MOST_RANKED = 10  # beyond these, the swings are too small to plan a week around


class Sensitivity(BaseModel):
    entry: str
    at_low: Cite
    at_high: Cite
    more_is_better: bool
    break_even: Cite  # with no value if the entry alone cannot tip the plan


def rank(register: Register, result: Cite, target: Cite) -> list[Sensitivity]:
    """Widest swing first. Each number in the answer is a derived figure, so a what-if recomputes it too."""

    def formula_at(entry: str, end: str) -> str:
        return WHEN.format(result=result.figure, entry=entry, value=f"{entry}.{end}")

    def swing(entry: str) -> Decimal:
        low, high = (
            register.result_of(formula_at(entry, end), unit) or Decimal(0) for end in ("low", "high")
        )
        return high - low

    unit = register.figures[result.figure].unit
    swings = {e.ref: swing(e.ref) for e in register.rests_on(result.figure) if e.low != e.high}
    ranked = []
    for entry in sorted(filter(swings.get, swings), key=lambda entry: -abs(swings[entry]))[:MOST_RANKED]:
        crossing = BREAK_EVEN.format(result=result.figure, target=target.figure, entry=entry)
        ranked.append(
            Sensitivity(
                entry=entry,
                at_low=register.derive(formula_at(entry, "low"), unit),
                at_high=register.derive(formula_at(entry, "high"), unit),
                more_is_better=swings[entry] > 0,
                break_even=register.derive(crossing, register.entries[entry].unit),
            )
        )
    return ranked
