"""Between a transcript and its tables, and on to the event log and the run's JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from accounts import prepared
from debates import models
from debates.transcript import AnyTurn, Flag, Round
from provenance.sheet import Sheet
from runs.events import emit
from runs.models import Event, Remark, Run

PROSE_FIELDS = ("position", "reasoning", "challenge")
Names = Mapping[str, str]  # by seat


def store_round(sheet: Sheet, names: Names, run: Run, held: Round[Any]) -> None:
    for turn in held.turns:
        store_turn(sheet, names, run, turn, stage_note=held.note)
    for absence in held.absent:
        slot = absence.model_dump(exclude={"key", "reason"})
        models.Turn.objects.create(
            run=run, key=absence.key, absence=absence.reason, stage_note=held.note, **slot
        )
        emit(run.id, "absent", step=absence.key, reason=absence.reason, **slot)


def store_remarks(sheet: Sheet, run: Run, turns: Sequence[AnyTurn]) -> None:
    for turn in turns:
        store_turn(sheet, {}, run, turn, remark_id=int(turn.key.removeprefix("remark.")))


def store_turn(sheet: Sheet, names: Names, run: Run, turn: AnyTurn, **more: object) -> None:
    fields = turn.model_dump(mode="json", exclude={"challenged", "shape"})
    [turn_id] = prepared.insert_all(models.Turn, [{"run_id": run.id, **fields, **more}])
    if turn.challenged:
        prepared.insert_all(models.Challenge, [{"turn_id": turn_id, "seat": turn.challenged}])
    emit(
        run.id,
        "turn",
        step=turn.key,
        **turn.model_dump(include={"round", "stage", "seat", "name", "confidence"}),
        challenged=turn.challenged and names[turn.challenged],
        challenged_seat=turn.challenged,
        **{field: sheet.spell(getattr(turn, field)) for field in PROSE_FIELDS},
        notes=[{**dict(note), "text": sheet.spell(note.text)} for note in turn.notes],
    )


def store_flags(sheet: Sheet, names: Names, run: Run, flags: list[Flag]) -> None:
    for flag in flags:
        models.Flag.objects.create(run=run, **flag.model_dump(mode="json"))
        emit(
            run.id,
            "flag",
            severity=flag.severity,
            text=sheet.spell(flag.text),
            missed_by=names[flag.missed_by],
        )


def records(run: Run) -> dict[str, Any]:
    turns = list(models.Turn.objects.filter(run=run).prefetch_related("challenges"))
    flags = models.Flag.objects.filter(run=run).values("severity", "text", "missed_by", "entries")
    return {
        "turns": [
            {
                **_slot(turn, place),
                **{field: getattr(turn, field) for field in (*PROSE_FIELDS, "notes")},
                "challenged": [challenge.seat for challenge in turn.challenges.all()],
                "confidence": turn.confidence,
            }
            for place, turn in enumerate(turns)
            if not turn.absence
        ],
        "absent": [
            {**_slot(turn, place), "reason": turn.absence} for place, turn in enumerate(turns) if turn.absence
        ],
        "flags": list(map(dict, flags)),
        "remarks": _remarks(run, {turn.key: turn for turn in turns}),
    }


def _slot(turn: models.Turn, place: int) -> dict[str, Any]:
    return {"step": turn.key, "place": place} | {
        f: getattr(turn, f) for f in ("round", "stage", "stage_note", "seat", "name")
    }


def _remarks(run: Run, turns: Mapping[str, models.Turn]) -> list[dict[str, Any]]:
    remarks = list(Remark.objects.filter(run=run).exclude(text="").select_related("author"))
    failed = Event.objects.filter(run=run, kind="unanswered") if remarks else ()
    reasons = {event.data["remark"]: event.data["reason"] for event in failed}
    return [
        {
            "id": remark.pk,
            "kind": remark.kind,
            "author": remark.author.email,
            "created_at": remark.created_at.isoformat(),
            "text": remark.text,
            "source": remark.source or None,
            "seat": remark.seat or None,
            "heard": f"remark.{remark.pk}" in turns or remark.kind == Remark.Kind.DIRECTION,
            "answer": answer.reasoning if (answer := turns.get(f"remark.{remark.pk}.answer")) else None,
            "error": None if answer else reasons.get(remark.pk),
        }
        for remark in remarks
    ]
