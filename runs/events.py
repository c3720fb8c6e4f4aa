"""Writing and reading a run's event log."""

import json
from collections.abc import Mapping
from typing import Any, TypedDict
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder

from accounts import prepared

CHANNEL = "run_events"  # on which `runs_append_event`, in the migrations, notifies
PAGE_SIZE = 500
HIGHEST_SEQ = 2**31 - 1  # that its column can hold


class LoggedEvent(TypedDict):
    seq: int
    time: str
    kind: str
    data: dict[str, Any]


def emit(run_id: UUID, kind: str, /, **data: Any) -> None:
    prepared.execute("SELECT runs_append_event(%s, %s, %s)", [run_id, kind, encoded(data)])


def encoded(data: Mapping[str, Any]) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder)


def events_after(run_id: UUID, seq: int) -> list[LoggedEvent]:
    """The next page of the log."""
    asked = [run_id, min(seq, HIGHEST_SEQ), PAGE_SIZE]
    [(page,)] = prepared.execute("SELECT events::text FROM runs_events_after(%s, %s, %s)", asked)
    events: list[LoggedEvent] = json.loads(page)
    return events
