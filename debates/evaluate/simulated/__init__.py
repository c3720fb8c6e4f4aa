"""What the simulator answers for an evaluation."""

from debates.evaluate.simulated.case import Case, prose
from debates.evaluate.simulated.deciding import decision
from debates.evaluate.writing import ASPECTS, Aspect
from debates.seats import SEATS
from debates.simulated.prompt import Record
from debates.simulated.replies import Reply
from debates.verdict.simulated import speaking
from debates.verdict.simulated.flight import flight_of


def reply_to(step: list[str], record: Record) -> Reply:
    if "budget" not in record.settled:
        return None
    case = Case(record)
    match step:
        case ["round", number, seat] if number.isdecimal() and seat in SEATS:
            return speaking.turn(case, prose("turns"), int(number), seat)
        case ["audit"]:
            return speaking.audit(case, prose("parts")["flags"])
        case ["decision"]:
            return decision(case)
        case ["section", name]:
            return _section(case, name)
    return None


def _section(case: Case, name: str) -> Reply:
    script, record, parts = case.script, case.record, prose("parts")
    speaking.learn_days(case, flight_of(record).starts)
    script.call("leads", record.described_as(script.say("expected $leads, as revised")))
    script.call(
        "rate", record.described_as(script.say(prose("decision")["assumptions"]["rate"]["statement"]))
    )
    if name in ASPECTS:
        words = {
            field: script.say(script.first_of(ways[:-1]) or ways[-1]) for field, ways in parts[name].items()
        }
        return Aspect[str].model_validate(words)
    return speaking.lists(case, name, parts)
