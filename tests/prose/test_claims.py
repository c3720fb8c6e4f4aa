import re
from pathlib import Path
from typing import get_args

import pytest

from benchmarks.claims import score
from prose.claims import EVIDENCE, ClaimKind, find_claims
from prose.claims.rules import FOLDER
from prose.claims.terms import read_passage
from prose.claims.wording import PRECEDENCE

DATA = Path(__file__).parent / "data"
BATCHES = sorted(DATA.glob("claims-[0-9]*.jsonl"))


def found(text):
    return [(claim.text, claim.kind) for claim in find_claims(text)]


@pytest.mark.parametrize(
    ("text", "words", "kind"),
    [
        ("It is the fastest, we say.", "the fastest", "superlative"),
        ("Meet the No. 1 ladder.", "No. 1", "superlative"),
        ("Built to outlast the rest.", "outlast", "comparative"),
        ("Slept on for 3 million nights.", "3 million", "statistic"),
        ("*A laboratory is reviewing these results.", "laboratory is reviewing", "process"),
        ("It won’t rust.", "won’t rust", "guarantee"),
        ("Recommended by plumbers.", "Recommended by", "endorsement"),
        ("Our balm soothes eczema.", "soothes eczema", "health"),
        ("In a compostable wrapper.", "compostable", "environmental"),
        ("Yours for €19.", "€19", "financial"),
    ],
)
def test_a_claim_is_quoted_with_its_kind(text, words, kind):
    assert found(text) == [(words, kind)]


def test_every_kind_is_looked_for_and_has_its_evidence():
    assert set(PRECEDENCE) == set(EVIDENCE) == set(get_args(ClaimKind))


@pytest.mark.parametrize(
    ("claim", "harmless"),
    [
        ("Our site meets WCAG 2.2 AA.", "Meet WCAG 2.2 AA for contrast."),
        ("The film is safe.", "Use the film's safe area."),
        ("Your old mattress is the problem.", "A couple lie rolled together in their old mattress."),
        ("Ours is different.", "Ours is called the Evenfold."),
        ("People say it is a dream.", "Things people say in the dark."),
        ("You won't believe how long it will last.", "The maker declines to say how long it will last."),
        ("It will not sag.", "It will not put a figure on lifespan."),
        ("We do not raise our prices.", "We do not discuss future prices."),
        ("It has been independently tested.", "It has not been independently tested."),
        ("We are the cheapest.", "We aren't the cheapest."),
        ("The best coffee.", "What's the best coffee you ever had?"),
        ("Free parking.", "Feel free to park."),
        ("Not tested on animals.", "Not tested on wool."),
        ("Subject to approval by the regulator.", "Subject to availability."),
        ("You could lose 5 kg.", "You could lose all your money."),
        ("You can fall asleep faster.", "Investments can fall."),
        ("Returns are free.", "You are free."),
        ("Boils in 45 seconds.", "Boil for 45 seconds."),
        ("Pay later, with no interest.", "Register your interest."),
        ("No more back pain.", "No more excuses."),
        ("Headline: the largest range.", "Make the logo larger."),
        ("Footer: the ministry has seen it.", "Footer in grey."),
        ("The price includes free fitting.", "The price includes VAT."),
        ("Vets keep a tin at home.", "Ask your vet."),
        ("Headline: Takes the sting out.", "[Name] takes the stool."),
        ("The permit is in hand.", "[permit details]"),
        ("Is it waterproof? Yes.", "Is it waterproof? Ask us."),
        ("**Is it waterproof?**\n\nA: Yes.", "**Is it waterproof?**\n\nA: Ask us."),
        ("Why is it the fastest?", "Is it the fastest?"),
        ("The #1 ladder.", "## Subscription"),
        ("Goodbye, bills.", "Bring a payslip, your bills and anything else with red writing on it."),
    ],
)
def test_an_admission_an_idiom_or_an_invitation_is_told_from_its_nearest_claim(claim, harmless):
    assert (bool(found(claim)), found(harmless)) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        "We're not the biggest but we are the fastest.",
        "Results may vary. The fastest.",
        "Feel free to try the fastest.",
        "We think it is the fastest.",
        "Did you know that it is the fastest?",
    ],
)
def test_harmless_words_excuse_no_claim_beside_them(text):
    assert [words.lower() for words, _ in found(text)] == ["the fastest"]


@pytest.mark.parametrize(
    "typed",
    ["CARBON-NEUTRAL", "**carbon** neutral", "car\u200bbon neutral™", "cаrbоn‑nеutrаl", "ｃarbon néutral"],
)
def test_no_way_of_typing_hides_a_claim(typed):
    assert [kind for _, kind in found(f"It is {typed}.")] == ["environmental"]


def test_a_hint_quotes_its_sentence():
    text = "Good morning. The ministry has seen it all! Come along."

    assert found(text) == [("The ministry has seen it all", "process")]


def test_a_claim_names_the_words_that_tripped_it():
    claims = find_claims("It won’t rust. Vets keep a tin at home.")

    assert [(claim.cue, claim.is_hint) for claim in claims] == [("won’t rust", False), ("Vets", True)]


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_the_lines_used_in_development_stay_within_the_targets(path):
    result = score(path)

    assert result.caught >= 0.95 * result.claims > 0, result.errors
    assert result.passed >= 0.90 * result.harmless > 0, result.errors


def test_long_copy_passes_and_the_claims_that_only_hints_find_are_caught():
    result = score(DATA / "long-copy.jsonl")

    assert (result.errors, bool(result.claims), bool(result.harmless)) == ([], True, True)


def test_every_shape_in_a_pattern_is_one_that_words_can_have():
    sample = (
        "A Name asked €5, 5%, 5x, 50 jars, 5 jars, walking nicely, older, oldest, portable florist florists"
    )
    sample += " ★ “?” /"
    known = {term for terms in read_passage(sample).terms for term in terms}
    used = {
        shape
        for path in FOLDER.glob("*.toml")
        for shape in re.findall(r"\S*_{|}_|{\w+}", path.read_text("utf-8"))
    }

    assert used <= known


def test_a_score_is_written_with_a_slash_and_a_shape_or_a_timing_is_none():
    assert found("Judged 9/10 last spring.") == [("9/10", "endorsement")]
    for direction in ("1080 × 1350 px, 4:5", "The name stays in view during 0–5 s.", "Cuts of 30 s and 6 s."):
        assert found(direction) == []
