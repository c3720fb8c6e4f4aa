from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from debates.seats import SEATS, first_seat_named
from debates.turn_reading import TurnReply, read_turn
from runs.replies import Unreadable

read = partial(read_turn, shape=TurnReply)
POSITION, ARGUMENT, CHALLENGE = "Go narrow.", "It buys {= B2 / A4 * A5|600} riders.", "Brand is wrong."


@pytest.mark.parametrize(
    "layout",
    [
        "POSITION: {p}\nARGUMENT: {a}\nCHALLENGE: {c}\nCONFIDENCE: 70",
        "**Position:** {p}\r\n\r\n**Argument:** {a}\r\n\r\n**Challenge:** {c}\r\n\r\n**Confidence:** 70/100",
        "My turn.\n\n## Position\n{p}\n\n## Reasoning\n{a}\n\n## Challenge\n{c}\n\n## Confidence\n70%",
        "1. **Position**: {p}\n2. **Argument**: {a}\n3. **Challenge**: {c}\n4. **Confidence**: 7/10",
        "- My position — {p}\n- Rationale — {a}\n- Challenge — {c}\n- Confidence score — 0.7",
        "POSITION: {p} ARGUMENT: {a} CHALLENGE: {c} CONFIDENCE: about 7 in 10, on balance.",
        "```\nconfidence: 70\nchallenge: {c}\nposition: {p}\nargument: {a}\n```",
        "POSITION: **{p}**\nARGUMENT: {a}\nCHALLENGE: {c}\nCONFIDENCE (0-100): 70",
        '```json\n{{"position": "{p}", "argument": "{a}", "challenge": "{c}", "confidence": "70"}}\n```',
    ],
)
def test_the_format_may_drift(layout):
    turn = read(layout.format(p=POSITION, a=ARGUMENT, c=CHALLENGE))
    assert (turn.position, turn.argument, turn.challenge, turn.confidence) == (
        POSITION,
        ARGUMENT,
        CHALLENGE,
        70,
    )


def test_a_label_word_inside_a_sentence_is_just_a_word():
    argument = "Our position: weak. The challenge: price. Confidence is low."
    assert read(f"POSITION: No.\nARGUMENT: {argument}\nCONFIDENCE: 5").argument == argument


def test_a_seat_named_in_the_label_is_kept():
    turn = read("Position: No.\nArgument: Cost.\nChallenge (to Brand): too soft.\nConfidence: 5")
    assert first_seat_named(turn.challenge, SEATS) == "brand"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I think we should go narrow.", "none of the labels"),
        ("POSITION: No.\nARGUMENT: Cost.", "confidence: Field required"),
        ("POSITION: No.\nARGUMENT: Cost.\nCONFIDENCE: high", "whole number"),
        ("POSITION: No.\nARGUMENT: Cost.\nCONFIDENCE: 1000", "less than or equal to 100"),
        ("POSITION:\nARGUMENT: Cost.\nCONFIDENCE: 40", "position: it is empty"),
    ],
)
def test_an_unreadable_turn_says_why(reply, cause):
    with pytest.raises(Unreadable, match=cause):
        read(reply)


@pytest.mark.parametrize(
    ("challenge", "seat"),
    [
        ("Performance is wrong about the audience", "performance"),
        ("Performance is wrong about Audience and Brand", "performance"),
        ("The audience that the Media Planner's plan buys is too old", "media_planner"),
        ("the sceptic overstates it", "skeptic"),
        ("@CREATIVE: no", "creative"),
        ("Branding is not the issue", None),
    ],
)
def test_the_first_seat_named_is_the_one_challenged(challenge, seat):
    assert first_seat_named(challenge, SEATS) == seat


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["POSITION:", "ARGUMENT:", "Confidence", ":", "\n", "**", "7", "/0", '{"', "}", "x "])
    )
)
def test_any_reply_is_read_or_refused(pieces):
    try:
        assert 0 <= read("".join(pieces)).confidence <= 100
    except Unreadable as fault:
        assert str(fault)  # noqa: PT017
