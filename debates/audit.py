"""The move in which a model from outside the panel looks for what all of it overlooked."""

from functools import partial

from pydantic import BaseModel

from debates.moves import judgement
from debates.panel import Panel
from debates.rows import store_flags
from debates.seats import AUDITOR, first_seat_named
from debates.transcript import GRAVEST_FIRST, Flag, Severity, flags_for_prompt
from provenance.scribe import Scribe
from runs.replies import Few, Name, Passage, Unreadable, read_json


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
        return [_enter(panel, flag, scribe) for flag in raised]

    flags = await judgement(
        panel,
        "audit",
        AUDITOR.key,
        "audit",
        list[Flag],
        build,
        max_tokens=2_000,
        values={"roster": panel.seat_names()},
        schema=Audit,
        store=partial(store_flags, panel.register, panel.names),
    )
    panel.record.append(flags_for_prompt(panel.register, flags, panel.names))
    return flags


def _enter(panel: Panel, flag: RaisedFlag, scribe: Scribe) -> Flag:
    if not (seat := first_seat_named(flag.missed_by, panel.roster_names)):
        raise Unreadable(f"missed_by must be one of: {panel.seat_names()}.")
    entries = [ref for ref in map(scribe.find, flag.entries) if ref and ref in panel.register.entries]
    return Flag(severity=flag.severity, text=scribe.prose(flag.text), missed_by=seat, entries=entries)
