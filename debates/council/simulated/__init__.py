"""What the simulator answers for a council."""

from debates.council.simulated import proposing, weighing
from debates.council.simulated.case import Case
from debates.simulated.prompt import Record
from debates.simulated.replies import Reply


def reply_to(step: list[str], record: Record) -> Reply:
    match step:
        case ["propose", seat]:
            return proposing.pitch(Case(record), seat)
        case ["assess", seat]:
            return weighing.assessment(Case(record), seat)
        case ["referee", "compliance", proposal]:
            return weighing.gate(Case(record), proposal)
        case ["referee", _]:
            return weighing.opposition(Case(record))
        case ["swap", number, seat, side]:
            return weighing.case_for(Case(record), side, seat if number == "1" else "rebuttal")
        case ["ruling", *_]:
            return weighing.judgement(Case(record))
    return None
