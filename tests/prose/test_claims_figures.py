import pytest

from prose.claims import find_figures
from prose.scanner import read_quantity


def found(text, figure, language="en"):
    return [match.text for match in find_figures(text, [read_quantity(figure)], language)]


@pytest.mark.parametrize(
    "spelling",
    [
        "EUR 350k",
        "€350,000",
        "350.000 €",
        "350 000 euros",
        "0.35m",
        "€0.35 million",
        "three hundred and fifty thousand",
        "350 thousand",
        "3.5 lakh",
        "350000",
        "$350K",
        "３５０,０００",
        "35\u200b0,000",
        "€300–350k",
    ],
)
def test_a_budget_is_found_however_it_is_spelled(spelling):
    assert found(f"We put {spelling} behind it.", "EUR 350,000") == [spelling]


@pytest.mark.parametrize(
    ("figure", "text", "typed"),
    [
        ("EUR 350k", "Project 350000 begins.", "350000"),
        ("EUR 350k", "#Road350k", "350k"),
        ("EUR 1,240,000", "A €1.2m launch.", "€1.2m"),
        ("EUR 14", "Each lead costs us fourteen euros.", "fourteen euros"),
        ("EUR 14", "We pay 14 for a lead.", "14"),
        ("20%", "One in five will buy.", "One in five"),
        ("120", "We can take 120 enquiries a week.", "120"),
        ("1,800–2,000", "We want 2k sign-ups.", "2k"),
        ("600", "A range of 600 km.", "600"),
    ],
)
def test_a_figure_is_found_in_another_form(figure, text, typed):
    assert found(text, figure) == [typed]


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        ("EUR 350k", "A 350 ml glass, €350 a night, 35,000 steps."),
        ("EUR 14", "From 14 March, at 14:00, for 14 days."),
        ("EUR 14", "In 14 colours, 14 cm deep, 14% wool, £14."),
        ("120", "It is 120 cm wide, with a 120-inch screen, for €120."),
        ("25%", "For ages 25–44, in 25 shops."),
        ("2,027", "Coming in 2027."),
        ("EUR 1,240,000", "Over 1m sold."),
    ],
)
def test_a_date_or_a_size_with_the_same_digits_is_left_alone(figure, text):
    assert found(text, figure) == []


def test_the_language_settles_the_notation():
    assert found("Nur 1,250 € je Klick.", "EUR 1.25", "de") == ["1,250 €"]
    assert found("Only €1,250 a click.", "EUR 1.25") == []


def test_a_match_names_the_figure_that_it_gives_away():
    budget, target = read_quantity("EUR 350k"), read_quantity("8,000")

    matches = find_figures("8k leads from €0.35m.", [budget, target])

    assert [(match.start, match.end, match.figure) for match in matches] == [(0, 2, target), (14, 20, budget)]
