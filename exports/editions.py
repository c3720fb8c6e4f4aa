"""A run made ready for a renderer: its document, and the values to print it at."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python

from accounts.actors import Actor
from accounts.errors import Refused
from exports.document import Check, Document, Notice
from exports.models import Deliverable
from exports.wording import COMMON_WORDS, Wording, read_words
from prose.segments import Cite, Prose
from provenance.facts import finding_text, findings_on
from provenance.models import Fact
from provenance.rows import load_sheet
from provenance.sheet import Sheet
from provenance.values import read_changes
from runs.actions import run_for
from runs.formats import format_of
from runs.models import Run

SIMULATED = (
    "Simulated: no model wrote this. The words and rates come from a simulator, to show how a run "
    "works. Do not plan with them."
)
MODEL_WRITTEN = (
    "An example: model-written, with simulated time and cost. A model wrote these words for an invented "
    "brief, and did no research."
)
LOADED = "Loaded from a file. This run was made elsewhere, and its record is as the file gave it."
DOCUMENTS_KEPT = 8  # about a megabyte each: those being read, or moved by a slider, just now


@dataclass(frozen=True)
class Edition:
    run: Run
    document: Document | None  # None until the run has delivered. Readers share it, so change only a copy
    result: Any  # the format's own object, as stored
    original: Sheet
    sheet: Sheet  # differs from `original` only in a what-if
    changes: Mapping[str, Decimal] = field(default_factory=dict)
    scenario: str = ""
    findings: Mapping[str, Fact] = field(default_factory=dict)  # what entries have since turned out to be
    part: str = ""  # its name, if the document is only a part of the run's

    def as_argued(self) -> "Edition":
        """For quoting a speaker, whose numbers no what-if may change."""
        return replace(self, sheet=self.original, changes={}, scenario="")

    def finding(self, ref: str) -> str:
        return finding_text(self.findings[ref]) if ref in self.findings else ""

    @property
    def delivered(self) -> Document:
        if self.document is None:
            raise Refused(f"This run has no document: it is {self.run.status}. {self.run.error}".strip())
        return self.document

    def what_if(self, values: Mapping[str, object], scenario: str = "") -> "Edition":
        """The same words at other values, with no model call. The stored run is untouched."""
        levers = {name: cite.figure for name, cite in self.delivered.levers.items()}
        changes = read_changes(self.original, values, levers)
        twins = {twin: value for ref, value in changes.items() for twin in self.delivered.twins.get(ref, ())}
        sheet = self.original.with_values(twins | changes)
        words = self.delivered.words
        for ref, figure in sheet.figures.items():
            if figure.value is None and figure.formula:
                sheet.figures[ref] = figure.model_copy(update={"text": words["unknown"].lower()})
        return replace(self, sheet=sheet, changes=changes, scenario=scenario)

    def flipped(self) -> list[Check]:
        return [c for c in self.delivered.checks() if c.outcome(self.sheet) != c.outcome(self.original)]

    def notices(self) -> list[Notice]:
        """For the top of every rendering."""
        notices = authorship(self.run)
        if self.changes:
            notices.append(Notice(kind="what_if", text=self._what_changed()))
        notices += self.document.notices if self.document else []
        return sorted(notices, key=lambda notice: notice.kind != "held")

    def _flipped_to(self, outcome: str) -> Prose:
        return Prose.joined("; ", (c.says for c in self.flipped() if c.outcome(self.sheet) == outcome))

    def _what_changed(self) -> Prose:
        say = Wording(self.delivered.language, self.delivered.words)
        names = self.delivered.lever_names()
        changes = [
            say("change", name=names.get(ref, ref), new=Cite(figure=ref), old=self.original.marked(ref))
            for ref in self.changes
        ]
        sentences = [say("what_if", changes=Prose.joined("; ", changes))]
        for key, outcome in (("now_fails", "fails"), ("now_holds", "holds")):
            if checks := self._flipped_to(outcome):
                sentences.append(say(key, checks=checks))
        if checks := self._flipped_to("unknown"):
            sentences.append(Prose.of(say("unknown"), ": ", checks, "."))
        return Prose.joined(" ", sentences if len(sentences) > 1 else [*sentences, say("nothing_flipped")])


def wording_of(edition: Edition) -> Wording:
    """English for a run with no document yet, and for a word newer than its document."""
    words = edition.document.words if edition.document else {}
    return Wording(edition.sheet.language, read_words(COMMON_WORDS) | words)


def authorship(run: Run) -> list[Notice]:
    """Nothing, for a run that real models made here."""
    if run.model_written:
        return [Notice(kind="simulated", text=Prose.of(MODEL_WRITTEN))]
    simulated = [Notice(kind="simulated", text=Prose.of(SIMULATED))] * run.simulated
    return simulated + [Notice(kind="caution", text=Prose.of(LOADED))] * bool(run.loaded_at)


def edition_of(actor: Actor, run_id: UUID | str) -> Edition:
    run = run_for(actor, run_id)
    if run.is_active:  # its driver writes under this lock, so turns and figures are read as of one moment
        run = run_for(actor, run_id, lock=True)
    return edition_from(run)


def edition_from(run: Run) -> Edition:
    stored = Deliverable.objects.filter(run=run).order_by("pk").last()
    document = _parsed(run.id, stored.document) if stored else None
    sheet = load_sheet(run.id, document.language if document else "en")
    result = json.loads(stored.result) if stored else None
    if stored and (newer := format_of(run.format).as_of_today(run, sheet)):
        document, result = newer[0], to_jsonable_python(newer[1])
    return Edition(run, document, result, sheet, sheet, findings=findings_on(run.id))


@lru_cache(DOCUMENTS_KEPT)
def _parsed(_run_id: UUID, stored: str) -> Document:
    """Found by the very text that its reader was let read, so it is never stale, nor another run's."""
    return Document.model_validate_json(stored)
