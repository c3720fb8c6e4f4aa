"""Real figures against a campaign's kill criteria. Code says continue or pause; no model is asked."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal

from prose.numerals import CENT, numeral
from prose.units import MULTIPLE


@dataclass(frozen=True)
class Criteria:
    currency: str
    cpa_ceiling: Decimal
    mer_floor: Decimal

    def money(self, amount: Decimal) -> str:
        return numeral(amount.normalize(), self.currency, "en")

    @property
    def ceiling(self) -> str:
        return self.money(self.cpa_ceiling)

    @property
    def floor(self) -> str:
        return _multiple(self.mer_floor)


@dataclass(frozen=True)
class Actuals:
    spend: Decimal
    revenue: Decimal
    conversions: int

    @property
    def cpa(self) -> Decimal | None:
        return self.spend / self.conversions if self.conversions and self.spend else None

    @property
    def mer(self) -> Decimal | None:
        return self.revenue / self.spend if self.spend else None


def _multiple(value: Decimal) -> str:
    return numeral(value.normalize(), MULTIPLE, "en")


def weigh(actuals: Actuals, criteria: Criteria) -> tuple[bool, list[str]]:
    """Whether to continue, and why. A figure that cannot be worked out has not met its threshold."""
    if actuals.mer is None:
        return False, ["Nothing has been spent, so there is no CPA or MER. Find out why it is not running."]
    findings = [_weigh_cpa(actuals, criteria), _weigh_mer(actuals.mer, criteria.mer_floor)]
    return all(holds for holds, _ in findings), [reason for _, reason in findings]


def _weigh_cpa(actuals: Actuals, criteria: Criteria) -> tuple[bool, str]:
    ceiling = criteria.ceiling
    if actuals.cpa is None:
        spend = criteria.money(actuals.spend)
        return False, f"{spend} has bought no conversion, so the CPA ceiling of {ceiling} is not met."
    holds = actuals.cpa <= criteria.cpa_ceiling
    cpa = criteria.money(_shown(actuals.cpa, criteria.cpa_ceiling))
    return holds, f"The CPA is {cpa}, {'within' if holds else 'above'} the ceiling of {ceiling}."


def _weigh_mer(mer: Decimal, floor: Decimal) -> tuple[bool, str]:
    holds = mer >= floor
    shown = _multiple(_shown(mer, floor))
    return (
        holds,
        f"The MER is {shown}, {'which meets' if holds else 'below'} the floor of {_multiple(floor)}.",
    )


def _shown(value: Decimal, threshold: Decimal) -> Decimal:
    """To hundredths, and away from the threshold when close to it, so that a near miss is never a tie."""
    away = ROUND_CEILING if value > threshold else ROUND_FLOOR
    return (value / CENT).to_integral_value(away if abs(value - threshold) < CENT else ROUND_HALF_UP) * CENT
