"""What the simulator answers for a campaign."""

from debates.simulated.prompt import Record
from debates.simulated.replies import Reply


def reply_to(step: list[str], record: Record) -> Reply:
    return None
