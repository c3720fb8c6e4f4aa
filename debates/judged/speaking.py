"""The debaters' speeches: each on its assigned side, and none signed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from pydantic import BeforeValidator

from debates.judged.anonymity import anonymous
from debates.judged.cast import SIDES, Bout
from debates.moves import Cue, all_speak, exchange, hear
from debates.panel import Panel
from debates.rounds import BLIND, TURN_TOKENS, spoken, turn_faults
from debates.transcript import Speech, Stage, Turn
from debates.turn_reading import TurnReply, read_turn
from provenance.scribe import Scribe
from runs.replies import Unreadable

WORDS = {"opening": 200, "rebuttal": 160, "closing": 140}
NOTES = {
    "opening": BLIND,
    "rebuttal": "In turn: each has heard those before",
    "closing": "At once: nobody has the last word",
}


def _first_word(written: object) -> str:
    return next(iter(str(written).lower().split()), "").strip(".,;:\"'“”")


class SidedReply(TurnReply):
    side: Annotated[Literal["for", "against", "neither"], BeforeValidator(_first_word)]


async def speak(panel: Panel, bout: Bout) -> list[Turn[None]]:
    """A missing speech would hand the debate to the other side, so nobody may be absent."""
    stage = Stage(bout.key, bout.title, NOTES[bout.kind])
    cues = [_cue(panel, bout, seat) for seat in bout.order]
    if bout.kind == "rebuttal":
        return await exchange(panel, stage, cues, type(None), quorum=all_speak)
    if bout.kind == "closing":  # only a sibling can still read the cache
        models = [panel.model_of(seat) for seat in bout.order]
        cues = [replace(cue, cached=models.count(panel.model_of(cue.seat)) > 1) for cue in cues]
    return (await hear(panel, stage, cues, type(None), quorum=all_speak)).turns


def unsigner(panel: Panel, seat: str) -> Callable[[str], str]:
    """Applied before anything is recorded, so that no other speaker can pass the name on to the judge."""
    topic = panel.register.spell(panel.told["motion"])
    mask = f"[{panel.say.phrases['name_removed']}]"
    return partial(anonymous, own_name=panel.model_of(seat).name, topic=topic, mask=mask)


def _cue(panel: Panel, bout: Bout, seat: str) -> Cue[None]:
    others = panel.heard_besides(seat) if bout.kind == "rebuttal" else {}
    unsigned, words = unsigner(panel, seat), panel.run.words

    def build(reply: str, scribe: Scribe) -> Speech[None]:
        said = read_turn(reply, SidedReply)
        if said.side != SIDES[seat]:
            raise Unreadable(
                f"You took the side “{said.side}”, and the {panel.names[seat]}'s is “{SIDES[seat]}”. "
                "Argue the side that you were given, whatever your own view."
            )
        parts = {part: unsigned(getattr(said, part)) for part in ("position", "argument", "challenge")}
        return spoken(said.model_copy(update=parts), scribe, others, None)

    return Cue(
        seat,
        "speech",
        build,
        TURN_TOKENS,
        values={
            "seat": panel.names[seat],
            "roster": panel.seat_names(),
            "mandate": panel.mandate_of(seat),
            "task": words(f"tasks/{bout.kind}", number=bout.number, of=panel.run.options["rounds"]),
            "side": SIDES[seat],
            "challenge": f"\n{words('tasks/challenge', others=' or '.join(others.values()))}" * bool(others),
            "words": WORDS[bout.kind],
        },
        review=partial(turn_faults, others, WORDS[bout.kind]),
        schema_on_retry=SidedReply,
    )
