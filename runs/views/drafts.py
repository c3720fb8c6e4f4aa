"""What the seats are writing now, put together from the event log and made fit to read."""

import re
from typing import Any
from uuid import UUID

from debates.turn_reading import TurnReply, label_of
from prose.references import as_shown, without_typed_marks
from runs.events import LoggedEvent
from runs.models import Event

ENDS_DRAFTS = ("status", "phase", "turn", "absent")
UNFINISHED = re.compile(r"\{+[^{}]*\Z|\n[A-Z]{1,10}\Z|\A[A-Z]{1,10}\Z")  # a reference or label, half arrived


class LiveDrafts:
    def __init__(self, run_id: UUID, seq: int) -> None:
        """As they stood at `seq`, so that a viewer who joins in mid-sentence gets its start."""
        self._texts: dict[str, str] = {}
        self._speakers: dict[str, dict[str, Any]] = {}
        log = Event.objects.filter(run_id=run_id, seq__lte=seq).order_by("seq")
        since = log.filter(kind__in=ENDS_DRAFTS).values_list("seq", flat=True).last() or 0
        for event in log.filter(kind="drafts", seq__gt=since):
            self._extend(event.data)

    def take(self, event: LoggedEvent) -> None:
        if event["kind"] == "drafts":
            self._extend(event["data"])
        elif event["kind"] in ENDS_DRAFTS:
            self._texts.clear()

    def shown(self) -> list[dict[str, str]]:
        """In the panel's order, whoever began first."""
        drafts = (self._speakers[step] | _parts(text) for step, text in self._texts.items())
        return sorted(drafts, key=lambda draft: draft["place"])

    def _extend(self, data: dict[str, Any]) -> None:
        for step, draft in data["steps"].items():
            self._speakers[step] = draft["speaker"]
            self._texts[step] = ("" if draft["afresh"] else self._texts.get(step, "")) + draft["text"]


def _parts(draft: str) -> dict[str, str]:
    text = without_typed_marks(as_shown(UNFINISHED.sub("", draft)))
    labels = list(label_of(TurnReply).finditer(text))
    ends = [label.start() for label in labels[1:]] + [len(text)]
    parts = {
        field: text[label.end() : end].strip()
        for label, end in zip(labels, ends, strict=False)
        for field in ("position", "argument", "challenge")
        if label[field]
    }
    return parts or {"argument": text}
