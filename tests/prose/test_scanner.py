from decimal import Decimal

import pytest

from prose.scanner import read_quantity, scan


def figures(text):
    return [quantity.text for quantity in scan(text)]


@pytest.mark.parametrize(
    ("text", "value", "high", "kind", "step"),
    [
        ("25,000", "25000", None, "count", "1"),
        ("7.50", "7.5", None, "count", "0.01"),
        ("EUR 350k", "350000", None, "money", "1000"),
        ("$1.5bn", "1.5e9", None, "money", "1e8"),
        ("4.35%", "4.35", None, "percent", "0.01"),
        ("150 bps", "1.5", None, "percent", "0.01"),
        ("9p", "0.09", None, "money", "0.01"),
        ("25 lakh", "2500000", None, "count", "1e5"),
        ("12,34,567", "1234567", None, "count", "1"),
        ("1 200 000 €", "1200000", None, "money", "1"),
        ("86 Mio. €", "86e6", None, "money", "1e6"),
        ("٣٫٦ مليون درهم", "3.6e6", None, "money", "1e5"),
        ("−3.5%", "-3.5", None, "percent", "0.1"),
        ("-€12,000", "-12000", None, "money", "1"),
        ("2.5x", "2.5", None, "multiple", "0.1"),
        ("3:1", "3", None, "multiple", "1"),
        ("twice", "2", None, "multiple", "1"),
        ("half", "50", None, "percent", "1"),
        ("one in five", "20", None, "percent", "1"),
        ("half a million", "5e5", None, "count", "1e5"),
        ("two and a half million Kenyan shillings", "2.5e6", None, "money", "1e5"),
        ("two thousand three hundred and five", "2305", None, "count", "1"),
        ("three dollars and fifty cents", "3.5", None, "money", "0.01"),
        ("two pounds fifty", "2.5", None, "money", "0.01"),
        ("12€50", "12.5", None, "money", "0.01"),
        ("a tenner", "10", None, "money", "1"),
        ("half a mil", "5e5", None, "count", "1e5"),
        ("a couple of thousand", "2000", None, "count", "1000"),
        ("Rp 2,5 miliar", "2.5e9", None, "money", "1e8"),
        ("R$ 3 mi", "3e6", None, "money", "1e6"),
        ("3億円", "3e8", None, "money", "1e8"),
        ("300만 원", "3e6", None, "money", "1e4"),
        ("500 tkr", "5e5", None, "money", "1000"),
        ("PhP1.2M", "1.2e6", None, "money", "1e5"),
        ("200грн", "200", None, "money", "1"),
        ("1 em cada 4", "25", None, "percent", "1"),
        ("1,800–2,000", "1800", "2000", "count", "1"),
        ("€2–3M", "2e6", "3e6", "money", "1e6"),
        ("500–2k", "500", "2000", "count", "1"),
        ("10 to 15 percent", "10", "15", "percent", "1"),
    ],
)
def test_a_figure_is_read_whole_and_without_its_hedge(text, value, high, kind, step):
    [found] = scan(f"We expect about {text}, all told.")
    assert (found.text, found.start, found.kind) == (text, len("We expect about "), kind)
    assert (found.value, found.high, found.step) == (Decimal(value), high and Decimal(high), Decimal(step))


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("9.000", "en", "9000"),
        ("4,5 %", "en", "4.5"),
        ("1.125M", "en", "1125000"),
        ("0.125", "en", "0.125"),
        ("KWD 1.250", "en", "1.25"),
        ("1,250", "en", "1250"),
        ("1,250", "de-DE", "1.25"),
        ("1,250.50", "de", "1250.5"),
        ("1,125 Mio. €", "en", "1125000"),
        ("1,250", "not a tag", "1250"),
        ("1,250", "", "1250"),
    ],
)
def test_language_only_breaks_ties_in_notation(text, language, value):
    assert [found.value for found in scan(text, language)] == [Decimal(value)]


@pytest.mark.parametrize(
    ("text", "currencies"),
    [
        ("S$228", ("SGD",)),
        ("$600K Cdn", ("CAD",)),
        ("R95", ("ZAR",)),
        ("40 Swiss francs", ("CHF",)),
        ("40%", ()),
    ],
)
def test_a_currency_is_narrowed_as_far_as_the_text_allows(text, currencies):
    assert scan(text)[0].currencies == currencies


def test_a_bare_dollar_may_be_any_dollar():
    assert scan("$5")[0].currencies[:3] == ("USD", "CAD", "AUD")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4\u200b0%", 40),
        ("six\u00adty percent", 60),
        ("１２，０００", 12000),
        ("⁴⁰%", 40),
        ("4⁰%", 40),
        ("10⁶", 10**6),
        ("¾", 75),
        ("⅒", 10),
        ("2½", Decimal("2.5")),
        ("𝟒𝟎", 40),
        ("४५", 45),
        ("4\ufe0f\u20e30", 40),
        ("**40**%", 40),
    ],
)
def test_disguised_numbers_are_read(text, value):
    assert [found.value for found in scan(f"We reach {text} of them")] == [value]


def test_joining_a_number_to_a_word_or_a_reference_does_not_hide_it():
    assert figures("we reach\u200b5000, grew40% and sold \ufffc500") == ["5000", "40%", "500"]


@pytest.mark.parametrize("scale", [" million", " thousand", " lakh", "-million"])
def test_a_scale_word_after_a_reference_is_marked(scale):
    assert figures(f"We reach \ufffc{scale} riders") == [scale[1:]]


@pytest.mark.parametrize("digits", ["7" * 19, "7" * 100, "3." + "14" * 20])
def test_a_long_run_of_digits_is_one_figure(digits):
    assert [found.value for found in scan(f"We sold {digits} units")] == [Decimal(digits)]


def test_thousands_of_digits_are_one_label():
    assert figures(f"We sold {'7' * 5000}, then 40 more") == ["40"]
    assert read_quantity("7" * 5000) is None


@pytest.mark.parametrize(
    ("name", "quantity", "number"),
    [
        ("Find us in aisle 7.", "Of those, a mere 7 stayed.", "7"),
        ("The choice is on script 4.", "In practice 4 is enough.", "4"),
        ("Lot 2 of the framework is ours.", "Keep 2 of the vans.", "2"),
        ("Webinar 3 is in May.", "Approve 3 by May.", "3"),
        ("Route 66 imagery is tired.", "Yesterday 66 came to the door.", "66"),
        ("Supply tags in VAST 4.2.", "We hold CPA 4.2.", "4.2"),
        ("It returned a 502 error.", "It is a 502 bed hospital.", "502"),
        ("We sell the Peugeot 308.", "We gave Dubai 308.", "308"),
        ("We back the Six Nations in pubs.", "Open Six Stores", "Six"),
        ("Nobody thinks twice about it.", "It costs twice the price.", "twice"),
        ("The call is at 10.30.", "Frequency is at 10.30.", "10.30"),
        ("In 1998 orders fell.", "It brought in 1998 orders.", "1998"),
    ],
)
def test_its_place_in_the_sentence_makes_a_number_a_name_or_a_quantity(name, quantity, number):
    assert figures(name) == []
    assert figures(quantity) == [number]


@pytest.mark.parametrize(
    "text",
    [
        "A4, D12, S1, B2, P3 and C7 in GA4",
        "Weeks 1–4, Day 30, Phase 2, Round 2 and Flag 3",
        "Am 1. April, in KW 32 und 33, Woche 3, semana 2",
        "im Alter von 45–65 Jahren",
        "#0B3D2E at 64px, weight 700, 1080x1920, 9:16, a 15-second cut",
        "confidence 70/100",
        "Both of our two recommendations suit three segments",
        "The claim¹ is per m²",
        "",
    ],
)
def test_dates_labels_and_specifications_are_left_alone(text):
    assert figures(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Week 3 500 leads", ["500"]),
        ("Q1 – 40%", ["40%"]),
        ("On day 7, 40 creators post", ["40"]),
        ("by 2027 EUR 5m", ["EUR 5m"]),
        ("scale by 20% a week", ["20%"]),
        ("buyer confidence is 62%", ["62%"]),
        ("c40 stores, 50GRPs and 300ish", ["40", "50", "300"]),
        ("$500 B2B leads", ["$500"]),
        ("from 1.4% to 2.1%", ["1.4%", "2.1%"]),
        ("A$92,000\t10\t100", ["A$92,000", "10", "100"]),
    ],
)
def test_neighbours_do_not_swallow_a_figure(text, expected):
    assert figures(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("about 25,000", 25000),
        ("EUR 14", 14),
        ("2027", 2027),
        ("one", 1),
        ("200k euros", 200000),
        ("week 3", 3),
    ],
)
def test_read_quantity_takes_the_first_number_whatever_it_is(text, value):
    assert read_quantity(text).value == value


def test_read_quantity_without_a_number():
    assert read_quantity("to be agreed") is None
