"""A round of a marketing panel, and the labelled turn that any arguing seat gives."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from debates.moves import Cue, Failures, hear, most_speak
from debates.panel import Panel
from debates.seats import SKEPTIC, first_seat_named
from debates.transcript import Shape, Speech, Stage
from debates.turn_reading import TurnReply, read_turn
from provenance.scribe import Scribe
from runs.options import Option
from runs.outcomes import RunFailed

TURN_WORDS = 180
TOLERANCE = 1.22  # models cannot count words, and a retry holds up the whole round
TURN_TOKENS = 900  # twice a full turn with its references, in a language that needs more tokens than English
BLIND = "Blind: no seat has heard another"
# Longer debates drift from the question.
ROUNDS = Option(
    "rounds",
    "Rounds",
    "With 3, the seats can answer each other's challenges. With 2, the debate is quicker.",
    "choice",
    3,
    {2: "2 rounds", 3: "3 rounds"},
)


def round_titles(rounds: int) -> list[str]:
    return [f"Round {number + 1}" for number in range(rounds)]


async def argue(panel: Panel) -> None:
    """Every seat on the roster speaks in each round. The first is blind: no turn is on the record yet."""
    last = panel.run.options["rounds"]
    for number, title in enumerate(round_titles(last), 1):
        await panel.begin(title)
        rules = _rules(panel, number, last)
        cues = [_cue(panel, seat, rules) for seat in panel.roster]
        quorum = partial(_with_the_skeptic, panel) if number == last else most_speak
        await hear(
            panel, Stage(f"round.{number}", title, BLIND * (number == 1)), cues, type(None), quorum=quorum
        )


def spoken(reply: TurnReply, scribe: Scribe, others: Mapping[str, str], shape: Shape) -> Speech[Shape]:
    """`others` are the seats that it may challenge."""
    return Speech(
        position=scribe.prose(reply.position),
        reasoning=scribe.prose(reply.argument),
        challenge=scribe.prose(reply.challenge),
        challenged=first_seat_named(reply.challenge, others),
        confidence=reply.confidence,
        shape=shape,
    )


def turn_faults(others: Mapping[str, str], limit: int, speech: Speech[Any]) -> list[str]:
    faults = []
    if others and not speech.challenged:
        names = ", ".join(others.values())
        faults.append(f"The challenge must begin with the seat that you dispute, one of: {names}.")
    parts = (speech.position, speech.reasoning, speech.challenge)
    words = sum(len(part.spell(lambda _: "N").split()) for part in parts)
    if words > limit * TOLERANCE:
        faults.append(f"The turn has {words} words, and the limit is {limit}.")
    return faults


def _rules(panel: Panel, number: int, last: int) -> str:
    """The same for every seat, so they are read from the cache."""
    name = "round_first" if number == 1 else "round_last" if number == last else "round_middle"
    stage = panel.run.words(name, number=number, of=last)
    return panel.run.words("round", roster=panel.seat_names(), stage=stage, words=TURN_WORDS)


def _cue(panel: Panel, seat: str, rules: str) -> Cue[None]:
    others = panel.heard_besides(seat)
    return Cue(
        seat,
        "turn",
        lambda reply, scribe: spoken(read_turn(reply, TurnReply), scribe, others, None),
        TURN_TOKENS,
        values={"seat": panel.names[seat], "mandate": panel.mandate_of(seat)},
        also=[rules],
        review=partial(turn_faults, others, TURN_WORDS),
        schema_on_retry=TurnReply,  # for a model too small to keep to the labels
    )


def _with_the_skeptic(panel: Panel, cues: Sequence[Cue[Any]], failures: Failures) -> None:
    most_speak(cues, failures)
    if SKEPTIC in failures and all(turn.seat != SKEPTIC for turn in panel.turns):
        raise RunFailed(f"The Skeptic was never heard, so there is no verdict. {failures[SKEPTIC]}")
