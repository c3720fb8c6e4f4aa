"""How a cost is worded, in the terminal and on the web."""

from decimal import Decimal


def dollars(cost_usd: Decimal | str | None) -> str:
    if cost_usd is None:
        return "cost unknown"
    amount = Decimal(cost_usd)
    return "under $0.01" if 0 < amount < Decimal("0.005") else f"${amount:.2f}"
