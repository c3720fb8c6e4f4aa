from decimal import Decimal

import pytest

from providers.prices import cost_usd, listed_usd
from providers.types import Model, Usage


def test_each_kind_of_token_has_its_own_price():
    usage = Usage(input_tokens=1000, cache_read_tokens=20_000, cache_write_tokens=4000, output_tokens=500)
    # At $3, $0.30, $3.75 and $15 a million.
    expected = Decimal("0.003") + Decimal("0.006") + Decimal("0.015") + Decimal("0.0075")
    assert cost_usd(Model("anthropic", "claude-sonnet-4-6"), usage) == expected


@pytest.mark.parametrize("name", ["openai:smol", "local:gpt-4o"])
def test_an_unknown_price_is_not_zero(name):
    assert cost_usd(Model.parse(name), Usage(input_tokens=1000)) is None


@pytest.mark.parametrize("name", ["anthropic:claude-sonnet-4-5", "openai:gpt-4o", "gemini:gemini-2.5-pro"])
@pytest.mark.parametrize("tokens", [0, 7, 33_333, 150_000])
def test_remembered_rates_give_the_lists_own_price_in_every_tier(name, tokens):
    usage = Usage(tokens, tokens, tokens, tokens + 1, searches=2)
    assert cost_usd(Model.parse(name), usage) == listed_usd(Model.parse(name), usage) > 0
