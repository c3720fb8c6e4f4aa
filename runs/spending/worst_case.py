"""What a call counts for against a spend limit: the most that it can cost, and then what it did cost."""

import math
from decimal import Decimal

from providers.prices import cost_usd
from providers.traits import THINKING_TOKENS, traits_of
from providers.types import PICTURE_TOKENS, Model, Request, Usage

BYTES_PER_TOKEN = 2  # English takes about four; tables of digits and other scripts come nearer to this
SCHEMA_TOKENS = 4_000  # a schema is billed as input, and the largest has about half as many
TOKENS_PER_SEARCH = 15_000  # a guess, since no vendor bounds the results that one search adds to the prompt
REQUESTS_IN_A_SEARCH = 4  # a paused turn is continued three times, each with `max_tokens` afresh

# For a hosted model with no known price: well above the dearest default model's $4 and $20 a million.
STAND_IN_INPUT_USD = Decimal(10) / 1_000_000
STAND_IN_OUTPUT_USD = Decimal(50) / 1_000_000
STAND_IN_SEARCH_USD = Decimal("0.025")


def counted_usd(model: Model, usage: Usage, price_usd: Decimal | None) -> Decimal:
    if price_usd is not None:
        return price_usd
    if model.vendor == "local":  # nobody sends a bill
        return Decimal(0)
    return (
        usage.prompt_tokens * STAND_IN_INPUT_USD
        + usage.output_tokens * STAND_IN_OUTPUT_USD
        + usage.searches * STAND_IN_SEARCH_USD
    )


def worst_case_usd(request: Request) -> Decimal:
    prompt_bytes = len(request.prompt.encode(errors="replace"))
    prompt = math.ceil(prompt_bytes / BYTES_PER_TOKEN) + SCHEMA_TOKENS * bool(request.schema)
    prompt += PICTURE_TOKENS * len(request.pictures)
    output = request.max_tokens + traits_of(request.model.name).thinking_tokens
    if searches := request.searches:  # after each, the model reads the prompt and all results so far again
        prompt = sum(prompt + made * TOKENS_PER_SEARCH for made in range(searches + 1))
        output = (request.max_tokens + THINKING_TOKENS) * REQUESTS_IN_A_SEARCH
    usage = Usage(cache_write_tokens=prompt, output_tokens=output, searches=searches)  # the dearest input
    return counted_usd(request.model, usage, cost_usd(request.model, usage))
