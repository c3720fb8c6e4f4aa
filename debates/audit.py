"""The move in which a model from outside the panel looks for what all of it overlooked."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from debates.moves import judgement
from debates.panel import Panel
from debates.rows import store_flags
from debates.seats import AUDITOR, first_seat_named
from debates.transcript import GRAVEST_FIRST, Flag, Severity, flags_for_prompt
from provenance.scribe import Scribe
from runs.replies import Few, Name, Passage, Row, Unreadable, read_json

T = TypeVar("T")

TOKENS_PER_LIST = 2_000  # three times five flags, or seven ideas, at the length that is asked for


class RaisedFlag(Row):
    text: Passage
    entries: Few[Name]
    missed_by: Name
    severity: Severity


class Audit(BaseModel):
    flags: Few[RaisedFlag]


async def audit(panel: Panel) -> list[Flag]:
    return await audit_for(panel, list[Flag], partial(read_flags, panel), Audit, lambda flags: flags)


async def audit_for(
    panel: Panel,
    kind: type[T],
    build: Callable[[str, Scribe], T],
    schema: type[Audit],
    flags_in: Callable[[T], list[Flag]],
) -> T:
    """For a format whose `audit_reply` prompt asks for more than flags, from one reading of the debate."""
    found = await judgement(
        panel,
        "audit",
        AUDITOR.key,
        "audit",
        kind,
        build,
        max_tokens=TOKENS_PER_LIST * len(schema.model_fields),
        values={"roster": panel.seat_names(), "reply": panel.run.words("audit_reply")},
        schema_on_retry=schema,
        store=lambda run, found: store_flags(panel.register, panel.names, run, flags_in(found)),
    )
    panel.record.append(flags_for_prompt(panel.register, flags_in(found), panel.names))
    return found


def read_flags(panel: Panel, reply: str, scribe: Scribe) -> list[Flag]:
    raised = sorted(read_json(Audit, reply).flags, key=lambda flag: GRAVEST_FIRST.index(flag.severity))
    return [_enter(panel, flag, scribe) for flag in raised]


def _enter(panel: Panel, flag: RaisedFlag, scribe: Scribe) -> Flag:
    if not (seat := first_seat_named(flag.missed_by, panel.roster_names)):
        raise Unreadable(f"missed_by must be one of: {panel.seat_names()}.")
    entries = [ref for ref in map(scribe.find, flag.entries) if ref and ref in panel.register.entries]
    return Flag(severity=flag.severity, text=scribe.prose(flag.text), missed_by=seat, entries=entries)
