"""The hardest question to the weakest position, and the skeptic against the front-runner."""

from dataclasses import replace

from pydantic import BaseModel

from debates.moves import any_may_be_absent, exchange, hear
from debates.topic.moderating import decide, intervene, standing
from debates.topic.personas import persona_named
from debates.topic.sitting import Sitting, Stand
from debates.topic.speaking import cue
from debates.transcript import Stage
from prose.segments import Prose
from runs.replies import Name, Said

TITLE = "Pressure test"


class Pressure(BaseModel):
    front_runner: Name
    weakest: Name
    question: Said


async def pressure_test(sitting: Sitting) -> None:
    panel, skeptic, names = sitting.panel, sitting.skeptic, sitting.panel.names

    def faults(reply: Pressure) -> list[str]:
        named = tuple(persona_named(name, sitting.heard) for name in (reply.front_runner, reply.weakest))
        wrong = "Give different names from the standing, and not the skeptic's as front_runner."
        return [] if _targets(sitting, reply) == named else [wrong]

    decision = await decide(
        sitting,
        "pressure.decision",
        "pressure",
        Pressure,
        faults,
        standing=standing(sitting),
        skeptic=names[skeptic],
    )
    leader, weakest = _targets(sitting, decision)

    def words(question: Prose) -> Prose:
        return panel.say(
            "say_pressure",
            weakest=names[weakest],
            question=question,
            skeptic=names[skeptic],
            leader=names[leader],
        )

    await intervene(sitting, Stage("pressure.question", TITLE), "pressure", words, decision.question)
    cues = [
        replace(cue(sitting, weakest, "hardest_question"), part="answer"),
        replace(cue(sitting, skeptic, "attack", facing=leader), part="attack"),
    ]
    held = await hear(panel, Stage("pressure.test", TITLE), cues, Stand, quorum=any_may_be_absent)
    if any(turn.key.endswith(".attack") for turn in held.turns):
        await exchange(
            panel, Stage("pressure.defence", TITLE), [cue(sitting, leader, "defence", facing=skeptic)], Stand
        )


def _targets(sitting: Sitting, reply: Pressure) -> tuple[str, str]:
    """The question was written for the weakest, so that name stands. Failing a name, confidence decides."""
    surest_first = sorted(sitting.latest, key=lambda seat: -(sitting.latest[seat].confidence or 0))
    leader, weakest = (persona_named(name, sitting.heard) for name in (reply.front_runner, reply.weakest))
    weakest = weakest or next(seat for seat in reversed(surest_first) if seat != leader)
    targets = [seat for seat in surest_first if seat != sitting.skeptic]
    fit = [seat for seat in targets if seat != weakest] or targets  # the skeptic may have only one target
    return leader if leader and leader in fit else fit[0], weakest
