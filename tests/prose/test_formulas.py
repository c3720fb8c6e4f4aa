from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prose.formulas import FormulaError, Impossible, Measure, evaluate
from prose.numerals import numeral, rounded
from prose.units import currencies_of, has_a_scale, read_unit, unit_with

VALUES = {"A1": 14, "A2": 3, "A3": 250, "B1": 900}
MONEY = {"E": (10, "EUR"), "U": (11, "USD"), "RATE": (Decimal("0.5"), "EUR/USD"), "N": (4, "count")}
quick = settings(derandomize=True, max_examples=200, deadline=None)

expressions = st.recursive(
    st.sampled_from(list(VALUES)).map(lambda name: (name, Fraction(VALUES[name]))),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner)
        .filter(lambda parts: parts[1] != "/" or parts[2][1] != 0)
        .map(
            lambda parts: (
                f"({parts[0][0]} {parts[1]} {parts[2][0]})",
                exactly(parts[0][1], parts[1], parts[2][1]),
            )
        )
    ),
    max_leaves=5,
)


def exactly(left, sign, right):
    return {"+": left.__add__, "-": left.__sub__, "*": left.__mul__, "/": left.__truediv__}[sign](right)


def plain(name):
    return Measure(Decimal(VALUES.get(name, 1)))


def money(name):
    return Measure(Decimal(MONEY[name][0]), currencies_of(MONEY[name][1]))


@quick
@given(expressions)
def test_it_agrees_with_exact_arithmetic(expression):
    formula, expected = expression
    assert float(evaluate(formula, plain).value) == pytest.approx(float(expected), rel=1e-12, abs=1e-12)


@quick
@given(st.text("AB12+-*/(). ,_minaxflor'[]e%\0", max_size=30))
def test_any_text_gives_a_value_or_a_formula_error(text):
    try:
        assert evaluate(text, plain).value.is_finite()
    except FormulaError as error:
        assert str(error).startswith("it")  # noqa: PT017


@pytest.mark.parametrize(
    ("formula", "value", "unit"),
    [
        ("E / N", "2.5", "EUR"),
        ("E + U * RATE", "15.5", "EUR"),
        ("E / E", "1", "count"),
        ("floor(E / N)", "2", "EUR"),
    ],
)
def test_currencies_follow_the_arithmetic(formula, value, unit):
    result = evaluate(formula, money)
    assert (result.value, unit_with(result.currencies)) == (Decimal(value), unit)


@pytest.mark.parametrize("formula", ["E + U", "E - N", "max(E, U)", "E * E", "N / E", "E / (N - N)"])
def test_some_sums_have_no_result(formula):
    with pytest.raises(Impossible):
        evaluate(formula, money)


def test_floor_is_not_fooled_by_a_recurring_decimal():
    assert evaluate("floor(A3 / A2 * A2)", plain).value == 250


@pytest.mark.parametrize(
    ("value", "unit", "language", "text"),
    [
        ("10909.09", "leads", "en", "10,909"),
        ("2.46", "visits", "en", "2.5"),
        ("37.5", "EUR", "en", "EUR 37.50"),
        ("388.888", "EUR", "en", "EUR 389"),
        ("1000.10", "EUR", "en", "EUR 1,000.10"),
        ("0.00417", "EUR", "en", "EUR 0.0042"),
        ("33.333", "%", "en", "33.3%"),
        ("0.0816", "%", "en", "0.082%"),
        ("3.14", "x", "en", "3.1x"),
        ("1200000", "EUR", "de", "EUR 1.200.000"),
        ("4.5", "%", "de", "4,5%"),
    ],
)
def test_rounding_suits_the_figure(value, unit, language, text):
    assert numeral(rounded(Decimal(value), unit), unit, language) == text


@pytest.mark.parametrize(
    ("words", "unit"),
    [
        ("EUR per 1,000 impressions", "EUR"),
        ("eur", "EUR"),
        ("$", "CAD"),
        ("AED per USD", "AED/USD"),
        ("% of clicks", "%"),
        ("percent", "%"),
        ("X", "x"),
        ("People", "people"),
        ("", "count"),
    ],
)
def test_units_as_they_are_worded(words, unit):
    assert read_unit(words, "CAD") == unit


@pytest.mark.parametrize("unit", ["EUR million", "EUR k", "INR lakh", "million people", "pence", "bps", "€m"])
def test_a_scale_in_a_unit_is_noticed(unit):
    assert has_a_scale(unit)


@pytest.mark.parametrize(
    "unit", ["EUR", "EUR per thousand", "EUR/1,000 impressions", "%", "x", "months", "km"]
)
def test_a_plain_unit_has_no_scale(unit):
    assert not has_a_scale(unit)
