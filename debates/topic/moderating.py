"""The moderator decides in small typed replies, and speaks only to steer."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from debates.rows import store_round
from debates.showing import show_cues
from debates.topic.options import MODERATOR
from debates.topic.sitting import Sitting
from debates.transcript import Round, Stage, Turn
from prose.segments import Prose
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.replies import read_json

Decision = TypeVar("Decision", bound=BaseModel)
Intervention = Literal["question", "sharpen", "quiet", "loop", "recast", "pressure", "common_ground"]
DECISION_TOKENS = 800  # several times the longest that is asked for


def standing(sitting: Sitting) -> str:
    return "\n".join(f"- {turn.name}: {turn.shape.side}" for turn in sitting.latest.values())


async def decide(
    sitting: Sitting,
    key: str,
    prompt: str,
    shape: type[Decision],
    review: Callable[[Decision], Sequence[str]] = lambda _: (),
    *,
    check: Callable[[Decision], object] = lambda _: None,
    **values: Any,
) -> Decision:
    """`review` lists faults that code can work around. `check` raises Unreadable for those that it cannot."""
    panel = sitting.panel
    asked = panel.prompt(prompt, moderator=panel.run.words("moderator"), **values)

    def read(reply: str) -> Decision:
        check(decision := read_json(shape, reply))
        return decision

    async def ask() -> Decision:
        model = panel.model_of(MODERATOR.key)
        return await panel.run.ask(
            key, model, asked, read, max_tokens=DECISION_TOKENS, schema=shape, review=review
        )

    await show_cues(panel, key, {key: MODERATOR.key})
    return await panel.run.step(key, shape, ask)


async def intervene(
    sitting: Sitting, stage: Stage, kind: Intervention, words: Callable[..., Prose], *texts: str
) -> list[Prose]:
    """Puts a turn of the moderator's on the record. `words` makes it from a model's `texts`, once scribed."""
    panel, key = sitting.panel, f"{stage.key}.{MODERATOR.key}"
    number = panel.number_for(stage)

    async def enter() -> tuple[Round[Intervention], list[Prose]]:
        scribe = Scribe(panel.register, panel.say.voice(Origin.DEBATED, turn=key))
        write = sitting.library.evidence if kind == "common_ground" else sitting.library.prose
        scribed = [write(scribe, text) for text in texts]
        turn = Turn[Intervention](
            key=key,
            round=number,
            stage=stage.title,
            seat=MODERATOR.key,
            name=panel.names[MODERATOR.key],
            position=Prose.of(),
            reasoning=words(*scribed),
            shape=kind,
        )
        held = Round[Intervention](
            key=stage.key, number=number, title=stage.title, note="", turns=[turn], absent=[]
        )
        return held, scribed

    held, scribed = await panel.desk.step(
        stage.key,
        tuple[Round[Intervention], list[Prose]],
        enter,
        store=lambda run, entered: store_round(panel.register, panel.names, run, entered[0]),
    )
    panel.rounds.append(held)
    panel.record.append(held.for_prompt(panel.register))
    return scribed
