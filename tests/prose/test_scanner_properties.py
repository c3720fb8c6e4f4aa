import sys
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scanner import score
from prose.scanner import read_quantity, scan

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

PIECES = [
    *(
        "0",
        "1",
        "25",
        "2027",
        "1,000",
        "1.5",
        "9" * 30,
        "9" * 100,
        "1e99",
        "½",
        "²",
        "٣",
        "⒈",
        "one",
        "half",
        "trillion",
    ),
    *("$", "EUR", "%", "k", "x", "-", "–", "/", ":", ".", ",", "to", "in", "and", "a", "week", "March"),
    *("Route", "the", "at", "weight"),
    *(" ", " ", " ", "\n", "\u200b", "\ufffc"),
]
DATA = Path(__file__).parent / "data"


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=20).map("".join))
def test_any_text_gives_ordered_spans_of_itself(text):
    end = 0
    for found in scan(text):
        assert end <= found.start < found.end
        assert found.text == text[found.start : found.end]
        assert found.high is None or found.high > found.value
        assert bool(found.currencies) == (found.kind == "money")
        assert read_quantity(text) is not None
        end = found.end


@seeded
@given(st.integers(1, 10**13), st.sampled_from(["en", "de", "fr", "es", "pl", "en_IN", "sv", "ar_EG"]))
def test_a_sum_in_any_locale_is_read_without_being_told_the_locale(cents, locale):
    value = Decimal(cents) / 100
    written = format_decimal(value, locale=locale, numbering_system="default")
    assert [found.value for found in scan(f"It costs {written} € in all.")] == [value]


def lines_run(text):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        scan(text)
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.parametrize(
    "unit",
    ["1", "1,", "1 ", "1-", "1/", "½", "week 1, ", "nine hundred and ", "two of the ", "3 for 2 ", "| 1/13 "],
)
def test_work_grows_in_step_with_hostile_text(unit):
    scan(unit * 50)  # the word tables are built on first use
    assert lines_run(unit * 800) < 4.5 * lines_run(unit * 200)


@pytest.mark.parametrize("path", sorted(DATA.glob("figures-*.jsonl")), ids=lambda path: path.stem)
def test_labelled_sentences(path):
    result = score(path)
    assert result.found >= 0.99 * result.labelled, result.errors
    assert result.right >= 0.97 * result.marked, result.errors
