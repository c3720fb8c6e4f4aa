"""The move in which every seat speaks at once."""

from collections.abc import Collection, Sequence
from functools import partial

from debates.panel import Panel
from debates.rows import store_round
from debates.seats import SEATS, SKEPTIC, first_seat_named
from debates.transcript import Round, Turn, turn_key
from debates.turn_reading import TurnReply, read_turn
from prose.references import as_shown
from provenance.figures import Origin
from provenance.register import Register
from provenance.scribe import Scribe
from runs.context import fan_out
from runs.outcomes import RunFailed, StepFailed

TURN_WORDS = 180
WORDS_TOLERATED = 220  # models cannot count words, and a retry holds up the whole round
TURN_TOKENS = 900  # twice a full turn with its references, in a language that needs more tokens than English


async def hold_round(panel: Panel, number: int, of: int) -> None:
    """Round one is blind: nothing that a seat has said is on the record yet."""

    async def hear_all() -> Round:
        replies = await fan_out(_speak(panel, seat, number, of) for seat in panel.roster)
        by_seat = dict(zip(panel.roster, replies, strict=True))
        failures = {seat: reply for seat, reply in by_seat.items() if isinstance(reply, StepFailed)}
        _require_quorum(panel, failures, is_last=number == of)
        known = frozenset(panel.register.figures)
        spoken = {seat: reply for seat, reply in by_seat.items() if isinstance(reply, TurnReply)}
        turns = [_enter(panel, panel.register, known, number, *said) for said in spoken.items()]
        return Round(number=number, turns=turns, absent={seat: f.reason for seat, f in failures.items()})

    store = partial(store_round, panel.register)
    panel.rounds.append(await panel.desk.step(f"round.{number}", Round, hear_all, store=store))
    panel.record.append(panel.rounds[-1].for_prompt(panel.register))


async def _speak(panel: Panel, seat: str, number: int, of: int) -> TurnReply:
    stage = "round_first" if number == 1 else "round_last" if number == of else "round_middle"
    prompt = panel.prompt(
        "turn",
        cached=True,
        seat=SEATS[seat],
        mandate=panel.run.words(f"seats/{seat}"),
        roster=panel.seat_names(),
        stage=panel.run.words(stage, number=number, of=of),
        words=TURN_WORDS,
    )

    def read(text: str) -> TurnReply:
        reply = read_turn(text)
        _enter(
            panel, panel.register.fork(), (), number, seat, reply
        )  # to fail now, while it can be asked again
        return reply

    return await panel.run.ask(
        turn_key(number, seat),
        "builder",
        prompt,
        read,
        max_tokens=TURN_TOKENS,
        schema_on_retry=TurnReply,  # for a model too small to keep to the labels
        review=partial(_faults, _others_heard(panel, seat)),
        streamed=True,
    )


def _others_heard(panel: Panel, seat: str) -> list[str]:
    return list(dict.fromkeys(turn.seat for turn in panel.turns if turn.seat != seat))


def _faults(others: Sequence[str], reply: TurnReply) -> list[str]:
    faults = []
    if others and not first_seat_named(reply.challenge, others):
        names = ", ".join(SEATS[seat] for seat in others)
        faults.append(f"The challenge must begin with the seat that you dispute, one of: {names}.")
    words = len(as_shown(f"{reply.position} {reply.argument} {reply.challenge}").split())
    if words > WORDS_TOLERATED:
        faults.append(f"The turn has {words} words, and the limit is {TURN_WORDS}.")
    return faults


def _require_quorum(panel: Panel, failures: dict[str, StepFailed], *, is_last: bool) -> None:
    """Raising records no absence, so a resume asks these seats again."""
    if len(failures) * 2 >= len(panel.roster):
        first = next(iter(failures.values()))
        raise RunFailed(
            f"{len(failures)} of {len(panel.roster)} seats gave no turn, so this is no debate. {first}"
        )
    if is_last and SKEPTIC in failures and all(turn.seat != SKEPTIC for turn in panel.turns):
        raise RunFailed(f"The Skeptic was never heard, so there is no verdict. {failures[SKEPTIC]}")


def _enter(
    panel: Panel, register: Register, known: Collection[str], number: int, seat: str, reply: TurnReply
) -> Turn:
    voice = panel.say.voice(Origin.DEBATED, reply.confidence, turn_key(number, seat))
    scribe = Scribe(register, voice, known=known)
    return Turn(
        round=number,
        seat=seat,
        position=scribe.prose(reply.position),
        reasoning=scribe.prose(reply.argument),
        challenge=scribe.prose(reply.challenge),
        challenged=first_seat_named(reply.challenge, _others_heard(panel, seat)),
        confidence=reply.confidence,
    )
