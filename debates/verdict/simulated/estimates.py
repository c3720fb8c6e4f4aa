"""Numbers of a size and a precision that an estimate would have."""

from decimal import Decimal
from pathlib import Path

from debates import simulated
from debates.simulated.script import read_toml

PRICE_LEVELS = Path(simulated.__file__).with_name("price_levels.toml")
USUAL_BUDGET = 100_000  # at a price level of one: what a budget in an unlisted currency is taken to be


def price_level(currency: str, budget: Decimal) -> Decimal:
    return Decimal(read_toml(PRICE_LEVELS).get(currency, budget / USUAL_BUDGET))


def tidy(value: Decimal) -> Decimal:
    """To two significant digits, as an estimate would be given."""
    return Decimal(f"{Decimal(f'{value:.2g}').normalize():f}")
