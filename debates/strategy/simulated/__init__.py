"""What the simulator answers for a strategy debate: a pure function of the step and its prompt."""

from pydantic import BaseModel

from debates.seats import SEATS
from debates.simulated.intake import findings_in
from debates.simulated.prompt import Record
from debates.simulated.repair import repair
from debates.simulated.script import as_json
from debates.simulated.write_up import write_up
from debates.strategy.grounding import TOPICS
from debates.strategy.simulated import debating, deciding, grounding, writing
from debates.strategy.simulated.case import Case


def reply_to(step: str, prompt: str) -> str | None:
    """None for a step that it does not know, or a prompt that holds no brief."""
    reply = _reply(step.split("."), Record(prompt))
    return as_json(reply) if isinstance(reply, BaseModel) else reply


def _reply(step: list[str], record: Record) -> BaseModel | str | None:
    if step == ["intake"]:
        return findings_in(record.brief)
    if step[0] == "repair":
        return repair(record)
    return _in_debate(step, Case(record)) if "budget" in record.settled else None


def _in_debate(step: list[str], case: Case) -> BaseModel | str | None:
    match step:
        case ["ground", "frame"]:
            return grounding.frame(case)
        case ["ground", "channel", _]:
            return grounding.channel(case)
        case ["ground", topic] if topic in TOPICS:
            return grounding.topic(case, topic)
        case ["round", number, seat] if number.isdecimal() and seat in SEATS:
            return debating.turn(case, int(number), seat)
        case ["audit"]:
            return debating.audit(case)
        case ["decision"]:
            return deciding.decision(case)
        case ["section", "register"]:
            return write_up(case.record)
        case ["section", name]:
            return writing.section(case, name)
    return None
