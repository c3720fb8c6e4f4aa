"""What the simulator answers for a campaign: a careful agency, whose Critic sends one headline back."""

from debates.simulated.prompt import Record
from debates.simulated.replies import Reply
from departments.agents import AGENTS
from departments.simulated.case import Case
from departments.simulated.revising import revision
from departments.simulated.writing import body, head


def reply_to(step: list[str], record: Record) -> Reply:
    match step:
        case [_, agent, version, "head", *_] if agent in AGENTS:
            return head(Case(record), AGENTS[agent], int(version))
        case [_, agent, _, "body", number, *_] if agent in AGENTS:
            return body(Case(record), AGENTS[agent], int(number))
        case [_, agent, _, "revision", *_] if agent in AGENTS:
            return revision(Case(record))
    return None
