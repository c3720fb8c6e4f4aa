"""One to three clashes. The moderator proposes each; code holds the bounds and sets off the interventions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel

from debates.moves import Cue, any_may_be_absent, exchange, hear
from debates.topic import triggers
from debates.topic.moderating import decide, intervene, standing
from debates.topic.personas import persona_named
from debates.topic.recasting import recast
from debates.topic.sitting import Sitting, Stand
from debates.topic.speaking import cue
from debates.transcript import Stage, lower_case
from runs.replies import Name, Said


class Steer(BaseModel):
    state: Annotated[Literal["divided", "agreeing", "flat", "exhausted"], lower_case]
    question: Said
    first: Name
    second: Name


async def clashes(sitting: Sitting) -> None:
    panel = sitting.panel
    asked = [panel.register.spell(sitting.frame.motion)]
    for number in range(1, len(sitting.depth.volleys) + 1):
        if number > 1:
            await panel.hear_members(f"Clash {number}")
        steer = await _steer(sitting, f"steer.{number}", number, asked)
        if _is_flat(sitting, steer) and await recast(sitting):
            steer = await _steer(sitting, f"steer.{number}.again", number, asked)
        elif steer.state == "exhausted" and number > 1 and not _agree_too_soon(sitting, steer):
            return
        asked.append(steer.question)
        await _clash(sitting, number, steer)
        await _bring_in_the_quiet(sitting, number)


def _agree_too_soon(sitting: Sitting, steer: Steer) -> bool:
    """Agreement that has outlasted a sharper question is no longer too soon."""
    unshaken = triggers.of_one_mind(sitting.latest) and not sitting.intervened("sharpen")
    return steer.state == "agreeing" or unshaken


def _is_flat(sitting: Sitting, steer: Steer) -> bool:
    return steer.state == "flat" or (triggers.of_one_mind(sitting.latest) and sitting.intervened("sharpen"))


async def _steer(sitting: Sitting, key: str, number: int, asked: Sequence[str]) -> Steer:
    def faults(steer: Steer) -> list[str]:
        if steer.state == "exhausted" and number > 1:
            return []
        pair = tuple(persona_named(name, sitting.heard) for name in (steer.first, steer.second))
        found = []
        if triggers.opponents(sitting.latest, *pair) != pair:
            found.append(
                "first and second must be two names from the standing, not both for or both against."
            )
        if any(triggers.repeats(steer.question, earlier) for earlier in asked):
            found.append("The question only repeats the motion or an earlier question. Narrow it.")
        return found

    return await decide(
        sitting,
        key,
        "steer",
        Steer,
        faults,
        number=number,
        most=len(sitting.depth.volleys),
        standing=standing(sitting),
        warning=sitting.panel.run.words("of_one_mind") * triggers.of_one_mind(sitting.latest),
    )


async def _clash(sitting: Sitting, number: int, steer: Steer) -> None:
    panel, title = sitting.panel, f"Clash {number}"
    pair = triggers.opponents(
        sitting.latest, *(persona_named(n, sitting.heard) for n in (steer.first, steer.second))
    )
    kind: Literal["sharpen", "question"] = "sharpen" if _agree_too_soon(sitting, steer) else "question"
    put = partial(panel.say, f"say_{kind}", first=panel.names[pair[0]], second=panel.names[pair[1]])
    stage = Stage(f"clash.{number}.question", title)
    await intervene(sitting, stage, kind, lambda question: put(question=question), steer.question)

    def volleys() -> Iterator[Cue[Stand]]:
        for place in range(sitting.depth.volleys[number - 1]):
            yield cue(sitting, pair[place % 2], "volley", facing=pair[1 - place % 2])
            if _has_looped(sitting):
                return

    await exchange(panel, Stage(f"clash.{number}.volley", title), volleys(), Stand)
    if _has_looped(sitting):
        cut = partial(panel.say, "say_loop", name=panel.turns[-1].name)
        await intervene(sitting, Stage(f"clash.{number}.loop", title), "loop", cut)


def _has_looped(sitting: Sitting) -> bool:
    """Not before each of the pair has had a turn."""
    held = sitting.panel.rounds[-1]
    volleys = sum(turn.round == held.number for turn in sitting.spoken)
    return bool(held.turns) and volleys > 1 and triggers.is_looping(sitting.spoken)


async def _bring_in_the_quiet(sitting: Sitting, number: int) -> None:
    panel, title = sitting.panel, f"Clash {number}"
    if quiet := triggers.the_quiet(panel.roster, sitting.spoken, (title, f"Clash {number - 1}")):
        call = partial(panel.say, "say_quiet", names=", ".join(panel.names[seat] for seat in quiet))
        await intervene(sitting, Stage(f"clash.{number}.call", title), "quiet", call)
        cues = [cue(sitting, seat, "quiet") for seat in quiet]
        await hear(panel, Stage(f"clash.{number}.quiet", title), cues, Stand, quorum=any_may_be_absent)
