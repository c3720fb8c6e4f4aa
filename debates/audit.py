"""The move in which a model from outside the panel looks for what all of it overlooked."""

from functools import partial

from pydantic import BaseModel

from debates.panel import Panel
from debates.rows import store_flags
from debates.seats import first_seat_named
from debates.transcript import GRAVEST_FIRST, Flag, Severity, flags_for_prompt
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.replies import Few, Name, Passage, Unreadable, read_json

MOST_FLAGS = 5


class RaisedFlag(BaseModel):
    text: Passage
    entries: Few[Name]
    missed_by: Name
    severity: Severity


class Audit(BaseModel):
    flags: Few[RaisedFlag]


async def audit(panel: Panel) -> list[Flag]:
    def build(reply: str, scribe: Scribe) -> list[Flag]:
        raised = sorted(read_json(Audit, reply).flags, key=lambda flag: GRAVEST_FIRST.index(flag.severity))
        return [_enter(panel, flag, scribe) for flag in raised[:MOST_FLAGS]]

    prompt = panel.prompt("audit", roster=panel.seat_names())
    store = partial(store_flags, panel.register)
    piece = Piece("audit", "adversary", prompt, 2_000, list[Flag], build, schema=Audit, store=store)
    flags = await panel.desk.write(piece, panel.say.voice(Origin.SYNTHESIS))
    panel.record.append(flags_for_prompt(panel.register, flags))
    return flags


def _enter(panel: Panel, flag: RaisedFlag, scribe: Scribe) -> Flag:
    if not (seat := first_seat_named(flag.missed_by, panel.roster)):
        raise Unreadable(f"missed_by must be one of: {panel.seat_names()}.")
    entries = [ref for ref in map(scribe.find, flag.entries) if ref and ref in panel.register.entries]
    return Flag(severity=flag.severity, text=scribe.prose(flag.text), missed_by=seat, entries=entries)
