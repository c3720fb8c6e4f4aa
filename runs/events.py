"""Writing and reading a run's event log."""

import json
from typing import Any, TypedDict
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder

from accounts import prepared

CHANNEL = "run_events"  # on which `runs_append_event`, in the migrations, notifies
PAGE_SIZE = 500

PAGE = f"""
    SELECT seq, time, kind, data FROM runs_event WHERE run_id = %s AND seq > %s ORDER BY seq LIMIT {PAGE_SIZE}
"""


class LoggedEvent(TypedDict):
    seq: int
    time: str
    kind: str
    data: dict[str, Any]


def emit(run_id: UUID, kind: str, /, **data: Any) -> None:
    prepared.execute(
        "SELECT runs_append_event(%s, %s, %s)", [run_id, kind, json.dumps(data, cls=DjangoJSONEncoder)]
    )


def events_after(run_id: UUID, seq: int) -> list[LoggedEvent]:
    """The next page of the log."""
    return [
        LoggedEvent(seq=number, time=time.isoformat(), kind=kind, data=json.loads(data))
        for number, time, kind, data in prepared.execute(PAGE, [run_id, seq])
    ]
