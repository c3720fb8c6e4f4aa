"""Reading the audit history. `accounts.actors.record` writes it."""

import json
import re
from dataclasses import asdict, dataclass
from datetime import date
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.actors import Actor, record
from accounts.models import AuditEntry, Organisation
from accounts.spreadsheets import to_csv

COLUMNS = (
    *("id", "time", "person", "door", "key_id", "key_name", "action"),
    *("subject_kind", "subject", "subject_name", "details"),
)


@dataclass(frozen=True)
class Search:
    person: str = ""
    action: str = ""  # a whole name, or its first parts: "run" finds "run.started"
    door: str = ""
    key: UUID | None = None
    subject: str = ""
    since: date | None = None
    until: date | None = None


def history_for(actor: Actor, search: Search | None = None) -> QuerySet[AuditEntry]:
    """Newest first."""
    actor.require("manage")
    search = search or Search()
    entries = AuditEntry.objects.select_related("user").order_by("-id")
    if search.action:
        entries = entries.filter(Q(action=search.action) | Q(action__startswith=f"{search.action}."))
    lookups = {
        "user__email__iexact": search.person,
        "door": search.door,
        "key_id": search.key,
        "subject": search.subject,
        "time__date__gte": search.since,
        "time__date__lte": search.until,
    }
    return entries.filter(**{lookup: value for lookup, value in lookups.items() if value})


def export_history(actor: Actor, search: Search) -> str:
    """As CSV. The export is recorded first, so that it is a line of its own file."""
    entries = history_for(actor, search)
    asked = {name: value for name, value in asdict(search).items() if value}
    record(actor, "audit_history.exported", Organisation.objects.get(), **asked)
    return to_csv(COLUMNS, map(_cells, entries.iterator()))


def _cells(entry: AuditEntry) -> list[object]:
    written = {
        "time": entry.time.isoformat(timespec="seconds"),
        "person": entry.user.email,
        "details": json.dumps(entry.details, ensure_ascii=False) if entry.details else "",
    }
    return [written[column] if column in written else getattr(entry, column) for column in COLUMNS]


def in_words(name: str) -> str:
    return re.sub(r"[._]", " ", name).capitalize()


def details_in_words(entry: AuditEntry) -> list[str]:
    return [f"{in_words(name)}: {_plain(value)}" for name, value in entry.details.items()]


def _plain(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case list():
            return ", ".join(map(_plain, value))
        case dict():
            return ", ".join(f"{name} {_plain(part)}" for name, part in value.items())
    return str(value)
