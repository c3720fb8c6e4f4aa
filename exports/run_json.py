"""A run as JSON: the same object from the command line, an export and the API."""

import json
from decimal import Decimal
from typing import Any

from exports.editions import Edition
from exports.look import Look
from exports.register_blocks import cited_in
from prose.numerals import json_number
from prose.segments import replace_prose
from provenance.figures import Entry
from provenance.sheet import Sheet
from runs.formats import format_of
from runs.models import Call, Run

RECORDS = ("turns", "absent", "remarks", "flags", "claims", "reviews")  # empty where a format keeps none
OF_A_PART = {"title", "subtitle", "language", "sections"}


def run_summary(run: Run, cost_usd: Decimal | None) -> dict[str, Any]:
    return {
        "id": str(run.id),
        "format": run.format,
        "status": run.status,
        "simulated": run.simulated,
        "model_written": run.model_written,
        "loaded": run.loaded_at is not None,
        "error": run.error or None,
        "question": run.question or None,
        "seconds": round(run.seconds, 2),
        "cost_usd": json_number(cost_usd),
        "created_at": run.created_at.isoformat(),
        "brief": str(run.brief_version.brief_id),
        "title": run.brief_version.brief.title,
    }


def run_json(edition: Edition) -> dict[str, Any]:
    run, sheet = edition.run, edition.sheet
    calls = list(run.calls.all())
    prices = [call.cost_usd for call in calls if call.cost_usd is not None]
    records: dict[str, Any] = {name: [] for name in RECORDS} | format_of(run.format).records(run)
    shown = cited_in(sheet, [edition.document, edition.result, records, list(sheet.entries.values())])
    return {
        **run_summary(run, sum(prices, Decimal(0)) if len(prices) == len(calls) else None),
        "notices": [sheet.spell(notice.text) for notice in edition.notices()],
        "what_if": _what_if(edition),
        "calls": list(map(_call, calls)),
        **_printed(records, edition.original),  # a what-if does not change what was said
        "assumptions": [_assumption(edition, entry) for entry in sheet.entries.values()],
        "figures": [_figure(sheet, ref) for ref in dict.fromkeys([*shown, *sheet.entries])],
        "checks": [
            {"says": sheet.spell(c.says), "holds": c.holds(sheet), "finding": sheet.spell(c.finding(sheet))}
            for c in (edition.document.checks() if edition.document else ())
        ],
        "result": _printed(edition.result, sheet),
    }


def part_json(edition: Edition) -> dict[str, Any]:
    """Its document, and nothing of its run."""
    document = edition.delivered.model_dump(mode="json", include=OF_A_PART)
    notices = [edition.sheet.spell(notice.text) for notice in edition.notices()]
    spelled = replace_prose(document, edition.sheet.spell, lambda cite: edition.sheet.marked(cite.figure))
    return {"part": edition.part, "notices": notices, **spelled}


def to_json(edition: Edition) -> str:
    return json.dumps((part_json if edition.part else run_json)(edition), ensure_ascii=False, indent=2) + "\n"


def render(edition: Edition, _: Look) -> bytes:
    return to_json(edition).encode()


def remark_json(edition: Edition, remark_id: int) -> Any:
    """One of the run's `remarks`."""
    remarks = format_of(edition.run.format).records(edition.run)["remarks"]
    return _printed(next(remark for remark in remarks if remark["id"] == remark_id), edition.original)


def _printed(data: Any, sheet: Sheet) -> Any:
    return replace_prose(data, sheet.spell, lambda cite: json_number(sheet.printed_value(cite.figure)))


def _what_if(edition: Edition) -> dict[str, Any] | None:
    if not edition.changes:
        return None
    sheet = edition.sheet
    return {
        "scenario": edition.scenario or None,
        "values": {ref: json_number(value) for ref, value in edition.changes.items()},
        "flipped": [
            {"says": sheet.spell(check.says), "holds": check.holds(sheet)} for check in edition.flipped()
        ],
    }


def _call(call: Call) -> dict[str, Any]:
    kinds = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "searches")
    return {
        "step": call.step,
        "model": call.model,
        **{kind: getattr(call, kind) for kind in kinds},
        "seconds": call.seconds,
        "cost_usd": json_number(call.cost_usd),
        "estimated": call.estimated,
        "outcome": call.outcome,
        "error": call.error or None,
        # Only where the run could not use it: then it is the evidence of what went wrong.
        "raw_reply": call.reply if call.outcome == Call.Outcome.REJECTED else None,
    }


def _assumption(edition: Edition, entry: Entry) -> dict[str, Any]:
    sheet = edition.sheet
    return {
        "id": entry.ref,
        "source": entry.origin.value,
        "statement": sheet.spell(entry.statement),
        "value": json_number(sheet.value(entry.ref)),
        "low": json_number(entry.low),
        "high": json_number(entry.high),
        "unit": entry.unit,
        "confidence": entry.confidence,
        "basis": sheet.spell(entry.basis),
        "if_wrong": sheet.spell(entry.if_wrong),
        "validate_by": sheet.spell(entry.validate_by),
        "turn": entry.turn,
        "supersedes": entry.supersedes,
        "unsourced": entry.unsourced,
        "finding": edition.finding(entry.ref) or None,
    }


def _figure(sheet: Sheet, ref: str) -> dict[str, Any]:
    figure = sheet.figures[ref]
    return {
        "id": ref,
        "text": figure.text,
        "mark": sheet.mark(ref),
        "value": json_number(sheet.printed_value(ref)),
        "unit": figure.unit,
        "origin": figure.origin.value,
        "rests_on": [entry.ref for entry in sheet.rests_on(ref)],
        "formula": figure.formula or None,
    }
