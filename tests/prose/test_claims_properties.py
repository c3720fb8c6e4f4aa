import sys
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prose.claims import find_claims, find_figures, find_phrases
from prose.scanner import read_quantity

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

PIECES = [
    *(
        "the ",
        "best ",
        "not ",
        "no ",
        "tested ",
        "than ",
        "more ",
        "free ",
        "lab ",
        "longest",
        "lasting ",
        "n",
    ),
    *("350", ",000", "k", "1", "€", "%", "½", "#", "'", "t", "-", " - ", ".", "?", ",", '"', "\n", " "),
    *("\u200b", "\u0301", "ﬁ", "™", "最", "İ"),
]
FIGURES = [read_quantity("EUR 350k"), read_quantity("1")]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


def every_check(text):
    return [
        *find_claims(text),
        *find_phrases(text, ["longest-lasting", "no 1"]),
        *find_figures(text, FIGURES),
    ]


@seeded
@given(texts)
def test_any_text_gives_spans_of_itself(text):
    assert all(match.text == text[match.start : match.end] != "" for match in every_check(text))
    claims = find_claims(text)
    assert all(one.end <= other.start for one, other in pairwise(claims))


@seeded
@given(texts, st.sampled_from(["en", "de", "ar", "zh"]))
def test_any_phrase_with_a_word_in_it_finds_itself(text, language):
    assert find_phrases(f"{text} best", [f"{text} best"], language)


def calls_made(text):
    count = 0

    def profile(frame, event, argument):
        nonlocal count
        count += 1

    every_check(text)  # so that neither the lexicons' loading nor a first stemming is counted
    sys.setprofile(profile)
    try:
        every_check(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        *("no ", "not tested ", "the best ", "lab. ", "l ", "a", "1", "1,", "1 ", "Lot 1 ", "'", "\u200b"),
        *("".join(Random(seed).choices(PIECES, k=8)) for seed in range(4)),
    ],
)
def test_work_grows_in_step_with_hostile_text(unit):
    assert calls_made(unit * 240) < 3.5 * calls_made(unit * 80)
