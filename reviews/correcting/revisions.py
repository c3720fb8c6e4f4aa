"""A run's revisions: what it delivered, and the same after each correction or rerun."""

import json
from dataclasses import dataclass, replace
from datetime import datetime

from accounts.errors import NotFound
from departments.history import Piece, diff
from exports.document import Document
from exports.editions import Edition
from exports.models import Deliverable, Revision
from runs.models import Run


@dataclass(frozen=True)
class Listed:
    number: int
    created_at: datetime
    correction: Revision | None  # None where the run itself delivered it

    @property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.correction) if self.correction else []


def pieces_of(revision: Revision) -> list[Piece]:
    return [piece for stretch in diff(revision.before, revision.after) for piece in stretch.pieces]


def latest_number(run: Run) -> int:
    return Deliverable.objects.filter(run=run).count()


def revisions_of(run: Run) -> list[Listed]:
    """Oldest first."""
    corrections = {row.number: row for row in Revision.objects.filter(run=run).select_related("author")}
    times = Deliverable.objects.filter(run=run).order_by("pk").values_list("created_at", flat=True)
    return [Listed(number, time, corrections.get(number)) for number, time in enumerate(times, 1)]


def at_revision(edition: Edition, number: int) -> Edition:
    """An earlier one is as it stood when it was made. Figures are only added, so one register serves."""
    latest = latest_number(edition.run)
    if not 1 <= number <= latest:
        raise NotFound(f"This run has no revision {number}.")
    if number == latest:
        return edition
    stored = Deliverable.objects.filter(run=edition.run).order_by("pk")[number - 1]
    return replace(
        edition, document=Document.model_validate_json(stored.document), result=json.loads(stored.result)
    )
