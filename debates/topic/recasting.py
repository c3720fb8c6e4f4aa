"""A flat debate gets one new persona, once. The skeptic and those that a person gave never leave."""

from dataclasses import replace
from functools import partial

from pydantic import BaseModel

from debates.moves import all_speak, hear
from debates.topic.moderating import decide, intervene
from debates.topic.options import MOST_PERSONAS
from debates.topic.personas import Sketch, invented, persona_named
from debates.topic.research import research
from debates.topic.seating import seat
from debates.topic.sitting import Sitting, Stand
from debates.topic.speaking import cue
from debates.transcript import Stage
from runs.replies import Name

TITLE = "Recast"


class Recast(BaseModel):
    leaves: Name
    joins: Sketch


async def recast(sitting: Sitting) -> bool:
    """Whether it could be done."""
    panel, full = sitting.panel, len(sitting.panel.roster) == MOST_PERSONAS
    may_leave = {key: p.name for key, p in sitting.personas.items() if not (p.skeptic or p.own_words)}
    if sitting.intervened("recast") or (full and not may_leave):
        return False
    newcomer = partial(invented, taken=list(panel.names.values()))
    names = ", ".join(may_leave.values()) or "nobody"
    decision = await decide(
        sitting,
        "recast.decision",
        "recast",
        Recast,
        check=lambda reply: newcomer(reply.joins),
        may_leave=names,
    )
    leaves = persona_named(decision.leaves, may_leave) or (list(may_leave)[-1] if full else None)
    joins = replace(newcomer(decision.joins), skeptic=False)
    if leaves:
        panel.roster.remove(leaves)
    words = partial(
        panel.say,
        "say_replace" if leaves else "say_join",
        joins=joins.name,
        leaves=may_leave.get(leaves or "", ""),
    )
    await intervene(sitting, Stage("recast.call", TITLE), "recast", words)
    seats = await seat(sitting, "newcomer", [joins])
    if sitting.library.researched:
        await research(sitting, "recast.research", seats)
    await hear(
        panel, Stage("recast.opening", TITLE), [cue(sitting, seats[0], "newcomer")], Stand, quorum=all_speak
    )
    return True
