"""The panel's rules that need no run."""

import random

import pytest

from debates.topic.agreement import without_claims
from debates.topic.personas import TRAITS, Persona, Sketch, lawful_cast, persona_named
from debates.topic.triggers import repeats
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


def test_a_small_word_in_a_name_names_nobody():
    names = {"a": "The Skeptic", "b": "a tired bus driver", "c": "Ana Silva"}
    assert persona_named("The point that Ana makes is weak.", names) == "c"
    assert persona_named("No bus runs that late.", names) is None
    assert persona_named("Driver, you err.", names) == "b"


def test_a_model_gives_a_users_persona_neither_a_new_name_nor_a_new_part():
    given = [Persona("", own_words=words) for words in ("a planner", "Counsel: a cook", "a born sceptic")]
    given.append(Persona("Counsel", own_words="Watch the law.", seat="own_1"))
    sketches = [sketch("Ann", 1, skeptic=True), sketch("Counsel", 2), sketch("sceptic", 3, skeptic=True)]
    cast = lawful_cast(sketches, given, SPARE, "Moderator")
    assert [persona.name for persona in cast] == ["a planner", "Counsel a cook", "sceptic", "Counsel"]
    assert [persona.skeptic for persona in cast] == [False, False, True, False]


def test_a_turn_said_again_in_other_words_is_a_loop_and_its_answer_is_not():
    """All three are model-written."""
    first = (
        "Your playground is empty on Saturday, my best day. It's empty all through the summer holidays. "
        "This motion bars my customers then too. Whose playtime does that save? Make the shopping streets "
        "dead ends, in and out from the far side. Nobody circles past your windows. Hang a monitor there. "
        "If the air stays bad, come for my bays."
    )
    again = (
        "Nobody is in your playground on a Saturday, and that is my best day. Nobody is there in the summer "
        "either. Yet the motion shuts out my customers then. What playtime is saved? Turn the shopping "
        "streets into dead ends reached from the far side, so no car passes your windows. Put up a monitor, "
        "and take my bays if the air is still bad."
    )
    answer = (
        "Shut only my side, and parents will make your dead ends the new school gate. They take your bays "
        "and turn round among children walking in. A monitor at my window misses that."
    )
    assert (repeats(again, first), repeats(answer, first)) == (True, False)


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("Both sides ultimately accept a trial.", True),
        ("There was broad consensus on cost.", True),
        ("Everyone agreed.", True),
        ("All five agree that the school comes first.", True),
        ("All of them accepted a trial.", True),
        ("The panel is in agreement on cost.", True),
        ("It was agreed that cars must go.", True),
        ("The consensus is to wait.", True),
        ("Nobody disputed the need.", True),
        ("If both sides accept mediation, then settle.", False),
        ("Ask whether everyone agrees.", False),
        ("There was no consensus.", False),
        ("Not everyone agreed.", False),
        ("The panel did not agree on cost.", False),
        ("Get the landlord's agreement first.", False),
    ],
)
def test_a_claim_of_agreement_is_recognised(sentence, claims):
    assert without_claims(f"Try it. {sentence}")[0] == ("Try it." if claims else f"Try it. {sentence}")
