"""What a call cost, from the price list that ships with genai-prices."""

from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import lru_cache

from providers.types import Model, Usage, Vendor

# A local server has no list price, and its model's name may match a hosted one that has.
PRICE_LISTS: dict[Vendor, str] = {"anthropic": "anthropic", "openai": "openai", "gemini": "google"}
BILLED = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "searches")
USUAL = Usage(40_000, 30_000, 30_000, 50_000, searches=10)  # a longer prompt may reach a dearer tier


def cost_usd(model: Model, usage: Usage) -> Decimal | None:
    """None means that the price is unknown, which is not the same as free."""
    if model.vendor not in PRICE_LISTS:
        return None
    if usage.prompt_tokens <= USUAL.prompt_tokens and (rates := _flat_rates(model, datetime.now(UTC).date())):
        return _at(rates, usage)
    return listed_usd(model, usage)


def listed_usd(model: Model, usage: Usage) -> Decimal | None:
    import genai_prices

    billed = genai_prices.Usage(
        input_tokens=usage.prompt_tokens,  # the library counts cached tokens as part of the input
        cache_read_tokens=usage.cache_read_tokens,
        cache_write_tokens=usage.cache_write_tokens,
        output_tokens=usage.output_tokens,
        web_searches=usage.searches,
    )
    try:
        return genai_prices.calc_price(billed, model.name, provider_id=PRICE_LISTS[model.vendor]).total_price
    except LookupError:
        return None


@lru_cache(maxsize=256)
def _flat_rates(model: Model, day: date) -> dict[str, Decimal] | None:
    """The price of one of each, if those add up to the list's own. The list is slow to ask."""
    rates = {name: listed_usd(model, replace(Usage(), **{name: 1})) or Decimal(0) for name in BILLED}  # type: ignore[arg-type]
    return rates if _at(rates, USUAL) == listed_usd(model, USUAL) else None


def _at(rates: dict[str, Decimal], usage: Usage) -> Decimal:
    return sum((rate * getattr(usage, name) for name, rate in rates.items()), Decimal(0))
