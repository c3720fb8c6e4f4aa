"""Reducing a finished run to its digest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from dashboard.models import Digest
from departments.package import Today
from exports.document import Tornado
from exports.editions import Edition
from reviews.models import Item, Kind

DOUBTS_KEPT = 5  # so that others take their place as the first are confirmed or refuted


class Doubt(TypedDict):
    """An assumption on which the plan's result depends."""

    ref: str
    statement: str
    value: str
    mark: str
    confidence: int
    validate_by: str
    swing: float  # how far its range moves the result, as a share of the expected result
    can_miss: bool  # whether the target is met at one end of its range and missed at the other


def digest(edition: Edition, today: Today | None, items: Sequence[Item]) -> None:
    waiting = Counter(item.kind for item in items if not item.settled)
    kinds = [kind for kind in Kind.values if waiting[kind]]
    doubts = [] if edition.run.loaded_at else sorted(_doubts(edition), key=worth_checking, reverse=True)
    summed_up = {
        "started_at": edition.run.created_at,
        "standing": today.standing if today else "",
        "to_review": [(kind, waiting[kind]) for kind in kinds],
        "gravity": Kind.values.index(kinds[0]) if kinds else None,
        "doubts": doubts[:DOUBTS_KEPT] or None,
    }
    Digest.objects.update_or_create(run=edition.run, defaults=summed_up)


def worth_checking(doubt: Doubt) -> tuple[bool, float]:
    return doubt["can_miss"], doubt["swing"] * (100 - doubt["confidence"])


def _doubts(edition: Edition) -> Iterator[Doubt]:
    sheet, blocks = edition.sheet, edition.document.blocks() if edition.document else ()
    tornado = next((block for block in blocks if isinstance(block, Tornado)), None)
    if tornado is None or not (expected := sheet.value(tornado.result.figure)):
        return
    for swing in tornado.swings:
        entry, ends = sheet.entries[swing.entry], (swing.at_low, swing.at_high)
        low, high = (sheet.value(end.figure) for end in ends)
        if low is None or high is None:
            continue
        yield Doubt(
            ref=entry.ref,
            statement=sheet.spell(swing.statement),
            value=sheet.figures[entry.ref].text,
            mark=sheet.mark(entry.ref),
            confidence=entry.confidence,
            validate_by=sheet.spell(entry.validate_by),
            swing=float(abs((high - low) / expected)),
            can_miss=len({sheet.at_least(end, tornado.target) for end in ends}) == 2,
        )
