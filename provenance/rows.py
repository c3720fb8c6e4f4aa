"""Between a register and its tables."""

from collections import Counter
from typing import Any
from uuid import UUID

from accounts import prepared
from prose.brief_names import numbered_names
from prose.scanner import scan
from provenance import models
from provenance.figures import Entry, Figure
from provenance.register import Minted, Register
from provenance.sheet import Sheet
from runs.models import Run


def store_minted(run: Run, minted: Minted) -> None:
    prepared.insert_all(models.Assumption, [_entry_row(run, entry) for entry in minted.entries])
    prepared.insert_all(models.Figure, [_figure_row(run, figure) for figure in minted.figures])


def _entry_row(run: Run, entry: Entry) -> dict[str, object]:
    row = dict(vars(entry), run_id=run.id)
    row["fact_id"], row["remark_id"] = row.pop("fact"), row.pop("remark")
    return row


def _figure_row(run: Run, figure: Figure) -> dict[str, object]:
    row: dict[str, Any] = dict(
        vars(figure), run_id=run.id, brief_version_id=figure.span and run.brief_version_id
    )
    row["span_start"], row["span_end"] = row.pop("span") or (None, None)
    return row


def last_numbers(run: Run) -> dict[str, int]:
    last: Counter[str] = Counter()
    for ref in models.Figure.objects.filter(run=run).values_list("ref", flat=True):
        last[ref[0]] = max(last[ref[0]], int(ref[1:].partition(".")[0]))
    return last


def load_sheet(run_id: UUID, language: str = "en") -> Sheet:
    figures = [
        Figure(**row, span=None if row["span_start"] is None else (row["span_start"], row["span_end"]))
        for row in models.Figure.objects.filter(run_id=run_id).values()
    ]
    entries = [
        Entry(**row, fact=row["fact_id"], remark=row["remark_id"])
        for row in models.Assumption.objects.filter(run_id=run_id).values()
    ]
    return Sheet(language, figures, entries)


def reopened(run: Run, sheet: Sheet, currency: str = "") -> Register:
    """A delivered run's register, for a person to add to. Whoever stores more holds the run's lock."""
    register, brief = Register(sheet.language, currency, last_numbers(run)), run.brief_version.text
    register.keep(Minted(figures=list(sheet.figures.values()), entries=list(sheet.entries.values())))
    register.brief_names = numbered_names(brief, scan(brief, sheet.language))
    return register
