"""The moves that formats are made of: seats speaking at once, seats speaking in turn, and a judgement."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from debates.panel import Panel
from debates.rows import store_round
from debates.showing import show_cues
from debates.transcript import Absence, Round, Shape, Slot, Speech, Stage, Turn
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.context import fan_out
from runs.drafts import Speaker
from runs.models import Run
from runs.outcomes import RunFailed, StepFailed

T = TypeVar("T")

Failures = Mapping[str, StepFailed]  # by the key of the cue
Quorum = Callable[[Sequence["Cue[Any]"], Failures], None]  # raises RunFailed if the debate cannot go on


@dataclass(frozen=True)
class Cue(Generic[Shape]):
    """One seat's call to speak. `build` turns its reply into a speech, or raises Unreadable."""

    seat: str
    prompt: str  # its name. It is filled when the seat's moment comes, so it follows all said until then
    build: Callable[[str, Scribe], Speech[Shape]]
    max_tokens: int
    values: Mapping[str, object] = field(default_factory=dict)
    also: Sequence[str] = ()  # shown to this seat alone, after the record
    record: Sequence[str] | None = None  # if not the panel's, whole
    review: Callable[[Speech[Shape]], Sequence[str]] = lambda _: ()  # faults that earn one retry
    schema: type[BaseModel] | None = None  # a reply with one is not streamed: JSON is no pleasure to watch
    schema_on_retry: type[BaseModel] | None = None
    cached: bool = True
    part: str = ""  # tells apart two cues for one seat in one stage

    @property
    def key(self) -> str:
        return f"{self.seat}.{self.part}" if self.part else self.seat


def most_speak(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    if len(failures) * 2 >= len(cues) > 0:
        first = next(iter(failures.values()))
        raise RunFailed(f"{len(failures)} of {len(cues)} seats gave no turn, so this is no debate. {first}")


def all_speak(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    for failure in failures.values():
        raise failure


def any_may_be_absent(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    pass


async def hear(
    panel: Panel,
    stage: Stage,
    cues: Sequence[Cue[Shape]],
    shape: type[Shape],
    *,
    quorum: Quorum = most_speak,
    on_record: bool = True,
) -> Round[Shape]:
    """A parallel round: no seat hears another. Short of a quorum nothing is kept, so a resume asks again."""
    number = panel.number_for(stage)
    slots = [
        Slot(
            key=f"{stage.key}.{c.key}", round=number, stage=stage.title, seat=c.seat, name=panel.names[c.seat]
        )
        for c in cues
    ]
    round_type, turn_type = Round[shape], Turn[shape]  # type: ignore[valid-type]

    async def hear_all() -> Round[Shape]:
        replies = await fan_out(_speak(panel, cues[n], slot, n) for n, slot in enumerate(slots))
        quorum(cues, {cue.key: r for cue, r in zip(cues, replies, strict=True) if isinstance(r, StepFailed)})
        known = frozenset(panel.register.figures)
        held = round_type(
            key=stage.key, number=number, title=stage.title, note=stage.note, turns=[], absent=[]
        )
        for cue, slot, reply in zip(cues, slots, replies, strict=True):
            if isinstance(reply, StepFailed):
                held.absent.append(Absence(**dict(slot), reason=reply.reason))
            else:
                text, trial = reply
                voice = panel.say.voice(Origin.DEBATED, trial.confidence or 0, slot.key)
                speech = cue.build(text, Scribe(panel.register, voice, known=known))
                held.turns.append(turn_type(**dict(slot), **dict(speech)))
        return held

    await show_cues(panel, stage.key, {slot.key: slot.seat for slot in slots}, stage.note)
    store = partial(store_round, panel.register, panel.names)
    held = await panel.desk.step(stage.key, round_type, hear_all, store=store)
    panel.rounds.append(held)
    if on_record:
        panel.record.append(held.for_prompt(panel.register))
    return held


async def _speak(panel: Panel, cue: Cue[Shape], slot: Slot, place: int) -> tuple[str, Speech[Shape]]:
    def try_out(reply: str) -> tuple[str, Speech[Shape]]:
        """On a copy of the register, to fail now, while the seat can be asked again."""
        return reply, cue.build(
            reply, Scribe(panel.register.fork(), panel.say.voice(Origin.DEBATED, 0, slot.key))
        )

    return await panel.run.ask(
        slot.key,
        panel.model_of(cue.seat),
        panel.prompt(cue.prompt, cached=cue.cached, also=cue.also, record=cue.record, **cue.values),
        try_out,
        max_tokens=cue.max_tokens,
        schema=cue.schema,
        schema_on_retry=cue.schema_on_retry,
        review=lambda tried: cue.review(tried[1]),
        speaker=None if cue.schema else Speaker(seat=slot.seat, name=slot.name, place=place),
    )


async def exchange(
    panel: Panel,
    stage: Stage,
    cues: Iterable[Cue[Shape]],
    shape: type[Shape],
    *,
    quorum: Quorum = any_may_be_absent,
) -> list[Turn[Shape]]:
    """Seats speak one after another, each having heard those before. `cues` is read as they go."""
    turns = []
    for place, cue in enumerate(cues, 1):
        moment = Stage(f"{stage.key}.{place}", stage.title, stage.note)
        turns += (await hear(panel, moment, [cue], shape, quorum=quorum)).turns
    return turns


async def judgement(
    panel: Panel,
    key: str,
    seat: str,
    prompt: str,
    kind: type[T],
    build: Callable[[str, Scribe], T],
    *,
    max_tokens: int,
    values: Mapping[str, object] | None = None,
    also: Sequence[str] = (),
    record: Sequence[str] | None = None,  # if not the panel's, whole
    schema: type[BaseModel] | None = None,
    schema_on_retry: type[BaseModel] | None = None,
    review: Callable[[T, Scribe], Sequence[str]] = lambda *_: (),
    store: Callable[[Run, T], object] | None = None,
) -> T:
    """One seat rules on the record, which names no model. Nobody answers it, so its guesses are S entries."""
    panel.judges.append(seat)
    await show_cues(panel, key, {key: seat})
    asked = panel.prompt(prompt, cached=False, also=also, record=record, **(values or {}))
    piece = Piece(
        key,
        panel.model_of(seat),
        asked,
        max_tokens,
        kind,
        build,
        schema,
        review,
        store,
        schema_on_retry=schema_on_retry,
    )
    return await panel.desk.write(piece, panel.say.voice(Origin.SYNTHESIS))
