"""What the simulator answers for a strategy debate."""

from debates.seats import SEATS
from debates.simulated.prompt import Record
from debates.simulated.replies import Reply
from debates.strategy.grounding import TOPICS
from debates.strategy.simulated import debating, deciding, grounding, writing
from debates.strategy.simulated.case import Case, prose
from debates.verdict.simulated import speaking


def reply_to(step: list[str], record: Record) -> Reply:
    return _in_debate(step, Case(record)) if "budget" in record.settled else None


def _in_debate(step: list[str], case: Case) -> Reply:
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
            return speaking.audit(case, prose("decision")["flags"])
        case ["decision"]:
            return deciding.decision(case)
        case ["section", name]:
            return writing.section(case, name)
    return None
