"""What the simulator picks out of a brief, however the brief is laid out."""

import random
import tomllib
from pathlib import Path

import pytest

from briefs.quotes import find_quote
from debates.simulated.intake import findings_in
from debates.simulated.naming import market_phrase
from prose.scanner import read_quantity
from prose.units import unit_of

BRIEFS = tomllib.loads(Path(__file__).with_name("intake_briefs.toml").read_text(encoding="utf-8"))["brief"]


def budgets_of(found):
    amounts = (read_quantity(budget.amount) for budget in found.budgets)
    return [f"{amount.value:.0f} {unit_of(amount, found.currency)}" for amount in amounts]


@pytest.mark.parametrize("brief", BRIEFS, ids=lambda brief: f"{brief['market']}-{brief['product']}")
def test_each_point_is_found_if_it_is_given_and_left_out_if_not(brief):
    found = findings_in(brief["text"])
    for field in ("market", "product", "objective"):
        quote = getattr(found, field).quote
        assert bool(quote) == bool(brief[field]), (field, quote)
        words = f"{quote} {market_phrase(quote)}" if field == "market" else quote
        assert brief[field].lower() in words.lower()
    assert budgets_of(found) == brief["budgets"]


def test_every_quote_is_word_for_word_even_in_a_jumble_of_briefs():
    chance = random.Random(1)
    lines = [line for brief in BRIEFS for line in brief["text"].splitlines()]
    for _ in range(150):
        text = "\n".join(line[chance.choice([0, 0, 7]) :] for line in chance.sample(lines, 4))
        found = findings_in(text)
        points = (found.market, found.product, found.audience, found.objective, *found.budgets)
        assert all(find_quote(text, point.quote) for point in points if point.quote), text


@pytest.mark.parametrize(
    ("reading", "phrase"),
    [("Dutch", "the Netherlands"), ("Californians", "California"), ("Lisbon", "Lisbon")],
)
def test_a_people_is_named_by_its_homeland(reading, phrase):
    assert market_phrase(reading) == phrase
