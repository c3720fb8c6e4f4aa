"""The panel's rules that need no run."""

import random

import pytest

from debates.topic.concluding import CLAIMS_AGREEMENT
from debates.topic.personas import TRAITS, Persona, Sketch, lawful_cast, persona_named
from runs.replies import Unreadable

SPARE = Persona("The Skeptic", skeptic=True)


def sketch(name, given=0, skeptic=False):
    return Sketch(given=given, name=name, side="for", skeptic=skeptic, **dict.fromkeys(TRAITS, "Words."))


def test_any_cast_has_two_to_five_with_one_skeptic_and_everyone_given():
    chance = random.Random(4)
    for _ in range(500):
        given = [
            Persona("", own_words=chance.choice(["Ana: a nurse", "42", "a cook"]))
            for _ in range(chance.randint(0, 5))
        ]
        sketches = [
            sketch(f"Person {letter}", chance.choice([0, 0, -1, 1, 2, 5, 9]), chance.random() < 0.2)
            for letter in "ABCDEFGH"[: chance.randint(2, 8)]
        ]
        if len(given) < 2:
            sketches += [sketch("Ida"), sketch("Jon")]
        cast = lawful_cast(sketches, given, SPARE, "Moderator")
        assert 2 <= len(cast) == len({persona.name for persona in cast}) <= 5
        assert sum(persona.skeptic for persona in cast) == 1
        assert [p.own_words for p in cast[: len(given)]] == [p.own_words for p in given]


@pytest.mark.parametrize("names", [[], ["Ana", "ana"], ["Moderator"], ["Mr 50%"], ["Ana]\n[Ben"]])
def test_a_cast_that_cannot_be_mended_is_sent_back(names):
    with pytest.raises(Unreadable):
        lawful_cast(list(map(sketch, names)), [], SPARE, "Moderator")


@pytest.mark.parametrize(
    ("text", "seat"),
    [("Ana, you err", "a"), ("Dr Okoro is wrong", "b"), ("Ben Silva says", "c"), ("Silva says", None)],
)
def test_a_persona_answers_to_any_part_of_its_name_that_is_its_own(text, seat):
    assert persona_named(text, {"a": "Ana Silva", "b": "Daniel Okoro", "c": "Ben Silva"}) == seat


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("Both sides ultimately accept a trial.", True),
        ("There was broad consensus on cost.", True),
        ("Everyone agreed.", True),
        ("Not everyone agreed.", False),
        ("The panel did not agree on cost.", False),
        ("Get the landlord's agreement first.", False),
    ],
)
def test_a_claim_of_agreement_is_recognised(sentence, claims):
    assert bool(CLAIMS_AGREEMENT.search(sentence)) == claims
