"""Writing and reading a run's event log."""

import json
from typing import Any, TypedDict
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection

from runs.models import Event

CHANNEL = "run_events"
PAGE_SIZE = 500

# `seq` comes from the run's row, under its lock: a sequence would commit out of order and readers would skip.
APPEND = f"""
    WITH next AS (UPDATE runs_run SET last_seq = last_seq + 1 WHERE id = %s RETURNING id, last_seq)
    INSERT INTO runs_event (run_id, seq, kind, data) SELECT id, last_seq, %s, %s FROM next
    RETURNING pg_notify('{CHANNEL}', run_id::text)
"""


class LoggedEvent(TypedDict):
    seq: int
    time: str
    kind: str
    data: dict[str, Any]


def emit(run_id: UUID, kind: str, /, **data: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(APPEND, [run_id, kind, json.dumps(data, cls=DjangoJSONEncoder)])


def events_after(run_id: UUID, seq: int) -> list[LoggedEvent]:
    """The next page of the log."""
    events = Event.objects.filter(run_id=run_id, seq__gt=seq).order_by("seq")[:PAGE_SIZE]
    return [
        LoggedEvent(seq=event.seq, time=event.time.isoformat(), kind=event.kind, data=event.data)
        for event in events
    ]
