"""The organisation. Who goes when follows from what each agent needs, and from nothing else."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Literal

from departments import heads
from providers.types import Role

# Who will see a body. Directions go to a designer, and only the wording that they give is copy.
Exposure = Literal["internal", "public", "directions"]

MARKETING, CREATIVE, COMMS = DEPARTMENTS = ("marketing", "creative", "comms")


@dataclass(frozen=True)
class Agent:
    key: str
    name: str
    department: str
    head: type[heads.Head]
    needs: tuple[str, ...] = ()
    role: Role = "builder"
    parts: int = 1  # of its body, written at once: the longest sets the time
    exposure: Exposure = "internal"
    line_letter: str = ""  # begins the ids of its public lines
    follows: tuple[str, ...] = ()  # whose bodies it is always shown whole, as part of what is cached
    hands_on: tuple[str, ...] = ()  # bodies that it has passed, which bind all who build on its ruling


# It sorts the brief's own claims before anybody builds on them: part of intake, and none of the thirteen.
CLERK = Agent("clerk", "Claims clerk", MARKETING, heads.Clerk, parts=0)
SKEPTIC = Agent(
    "skeptic",
    "Skeptic",
    MARKETING,
    heads.Skeptic,
    ("audience", "positioning", "media"),
    "adversary",
    parts=0,
    hands_on=("positioning",),
)
CRITIC = Agent("critic", "Critic", CREATIVE, heads.Critic, ("concept", "copy", "art"), "adversary", parts=0)
CONCEPT = Agent("concept", "Concept", CREATIVE, heads.Concept, ("skeptic",), parts=2, line_letter="T")
COPY = Agent("copy", "Copy", CREATIVE, heads.Copy, ("concept",), parts=4, exposure="public", line_letter="L")
ART = Agent("art", "Art", CREATIVE, heads.Art, ("concept",), exposure="directions", line_letter="V")
DRAFTER = Agent("drafter", "Drafter", COMMS, heads.Drafter, ("comms_strategist",), "synthesiser", 4, "public")
REVIEWER = Agent(
    "reviewer",
    "Reviewer",
    COMMS,
    heads.Reviewer,
    ("copy", "art", "drafter"),
    parts=0,
    follows=("copy", "art"),
)
DESIGNER = Agent(
    "design_brief",
    "Design Brief",
    COMMS,
    heads.Design,
    ("reviewer",),
    parts=4,
    exposure="directions",
    follows=("copy", "art", "concept"),
)

AGENTS = {
    agent.key: agent
    for agent in (
        CLERK,
        Agent("audience", "Audience", MARKETING, heads.Audience),
        Agent("positioning", "Positioning", MARKETING, heads.Positioning, ("clerk", "audience"), parts=3),
        Agent("media", "Media", MARKETING, heads.Media, ("positioning",), parts=2),
        SKEPTIC,
        CONCEPT,
        COPY,
        ART,
        CRITIC,
        Agent("intake", "Intake", COMMS, heads.Intake, ("critic",)),
        Agent("comms_strategist", "Comms Strategist", COMMS, heads.CommsPlan, ("intake",)),
        DRAFTER,
        REVIEWER,
        DESIGNER,
    )
}
THIRTEEN = [agent for agent in AGENTS.values() if agent is not CLERK]


def upstream(agent: Agent) -> list[Agent]:
    """All that it builds on, however indirectly, in the organisation's order."""
    wanted = set(agent.needs)
    for other in reversed(AGENTS.values()):
        if other.key in wanted:
            wanted.update(other.needs)
    return [other for other in AGENTS.values() if other.key in wanted]


def builders_for(adversary: Agent) -> list[Agent]:
    return [agent for agent in upstream(adversary) if agent.department == adversary.department]


def waves(agents: Iterable[Agent]) -> Iterator[list[Agent]]:
    """Groups that can work at once, each needing only those before it."""
    keys = {agent.key for agent in agents}
    order = TopologicalSorter({key: keys & {a.key for a in upstream(AGENTS[key])} for key in keys})
    order.prepare()
    while ready := order.get_ready():
        yield [agent for agent in AGENTS.values() if agent.key in ready]
        order.done(*ready)
