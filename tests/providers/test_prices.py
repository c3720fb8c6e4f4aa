from decimal import Decimal

import pytest

from providers.prices import cost_usd
from providers.types import Model, Usage


def test_each_kind_of_token_has_its_own_price():
    usage = Usage(input_tokens=1000, cache_read_tokens=20_000, cache_write_tokens=4000, output_tokens=500)
    # At $3, $0.30, $3.75 and $15 a million.
    expected = Decimal("0.003") + Decimal("0.006") + Decimal("0.015") + Decimal("0.0075")
    assert cost_usd(Model("anthropic", "claude-sonnet-4-6"), usage) == expected


@pytest.mark.parametrize("name", ["openai:smol", "local:gpt-4o"])
def test_an_unknown_price_is_not_zero(name):
    assert cost_usd(Model.parse(name), Usage(input_tokens=1000)) is None
