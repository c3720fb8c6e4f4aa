"""Reading a loaded run whole, so that a file is refused now, rather than breaking a page later."""

from typing import Annotated

from pydantic import BaseModel, Field

from debates.seats import Seat
from debates.transcript import Flag, Note
from exports.editions import Edition
from exports.markdown import to_markdown
from exports.run_json import run_json
from prose.segments import Prose, replace_prose
from runs.formats import offered_format
from runs.models import ENDED, Call, Event


class Phase(BaseModel):
    """The one event that the run's page cannot be drawn without."""

    number: int
    phases: list[str]


class Options(BaseModel):
    guests: list[Seat] = []


class LinkedNote(Note):
    url: Annotated[str, Field(pattern=r"(?i)^(https?://|$)")] = ""


class Turn(BaseModel):
    position: Prose
    reasoning: Prose
    challenge: Prose
    notes: list[LinkedNote]


def read_whole(edition: Edition) -> None:
    """It raises whatever the first wrong value leads to."""
    run = edition.run
    if run.status not in ENDED or run.calls.filter(outcome=Call.Outcome.SENT).exists():
        raise ValueError("the run has not ended")
    for data in Event.objects.filter(run=run, kind="phase").values_list("data", flat=True):
        Phase.model_validate(data, strict=True)
    Options.model_validate(run.options)
    _read_transcript(edition)
    run_json(edition)
    if edition.document:
        to_markdown(edition)


def _read_transcript(edition: Edition) -> None:
    records = offered_format(edition.run.format).records(edition.run)
    turns, flags = records.get("turns", []), records.get("flags", [])
    seats = {slot["seat"] for slot in (*turns, *records.get("absent", ()))}
    if not all(Flag.model_validate(flag).missed_by in seats for flag in flags):
        raise ValueError("a flag names no seat")
    said = [Turn.model_validate(turn).model_dump(mode="json") for turn in turns]
    replace_prose([said, flags], edition.sheet.spell, lambda cite: edition.sheet.figures[cite.figure])
