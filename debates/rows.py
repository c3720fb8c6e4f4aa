"""Between a transcript and its tables, and on to the event log and the run's JSON."""

from typing import Any

from debates import models
from debates.seats import SEATS
from debates.transcript import Flag, Round, turn_key
from provenance.sheet import Sheet
from runs.events import emit
from runs.models import Run

PROSE_FIELDS = ("position", "reasoning", "challenge")


def store_round(sheet: Sheet, run: Run, held: Round) -> None:
    for turn in held.turns:
        row = models.Turn.objects.create(
            run=run, key=turn.key, **turn.model_dump(mode="json", exclude={"challenged"})
        )
        if turn.challenged:
            models.Challenge.objects.create(turn=row, seat=turn.challenged)
        emit(
            run.id,
            "turn",
            step=turn.key,
            round=turn.round,
            seat=turn.seat,
            name=SEATS[turn.seat],
            challenged=turn.challenged and SEATS[turn.challenged],
            confidence=turn.confidence,
            **{field: sheet.spell(getattr(turn, field)) for field in PROSE_FIELDS},
        )
    for seat, reason in held.absent.items():
        key = turn_key(held.number, seat)
        models.Turn.objects.create(run=run, key=key, round=held.number, seat=seat, absence=reason)
        emit(run.id, "absent", step=key, round=held.number, seat=seat, name=SEATS[seat], reason=reason)


def store_flags(sheet: Sheet, run: Run, flags: list[Flag]) -> None:
    for flag in flags:
        models.Flag.objects.create(run=run, **flag.model_dump(mode="json"))
        emit(
            run.id,
            "flag",
            severity=flag.severity,
            text=sheet.spell(flag.text),
            missed_by=SEATS[flag.missed_by],
        )


def records(run: Run) -> dict[str, list[dict[str, Any]]]:
    turns = list(models.Turn.objects.filter(run=run).prefetch_related("challenges"))
    return {
        "turns": [
            {
                "step": turn.key,
                "round": turn.round,
                "seat": turn.seat,
                "name": SEATS[turn.seat],
                **{field: getattr(turn, field) for field in PROSE_FIELDS},
                "challenged": [challenge.seat for challenge in turn.challenges.all()],
                "confidence": turn.confidence,
            }
            for turn in turns
            if not turn.absence
        ],
        "absent": [{"round": t.round, "seat": t.seat, "reason": t.absence} for t in turns if t.absence],
        "flags": [
            dict(flag)
            for flag in models.Flag.objects.filter(run=run).values("severity", "text", "missed_by", "entries")
        ],
    }
