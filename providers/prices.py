"""What a call cost, from the price list that ships with genai-prices."""

from decimal import Decimal

from providers.types import Model, Usage, Vendor

# A local server has no list price, and its model's name may match a hosted one that has.
PRICE_LISTS: dict[Vendor, str] = {"anthropic": "anthropic", "openai": "openai", "gemini": "google"}


def cost_usd(model: Model, usage: Usage) -> Decimal | None:
    """None means that the price is unknown, which is not the same as free."""
    if model.vendor not in PRICE_LISTS:
        return None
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
