"""What webhooks are told: each change of a run's status, and each entry of the audit history."""

from collections.abc import Collection
from typing import Any

from accounts.models import AuditEntry
from runs.models import Run
from webhooks.queueing import announce


def run_saved(instance: Run, update_fields: Collection[str] | None, **_: Any) -> None:
    if update_fields and "status" in update_fields:
        about = {"run": instance.id, "format": instance.format, "client": instance.client_id}
        announce(
            instance.organisation_id, f"run.status.{instance.status}", about | {"status": instance.status}
        )


def entry_saved(instance: AuditEntry, **_: Any) -> None:
    about = {"subject": instance.subject, "subject_kind": instance.subject_kind, "door": instance.door}
    announce(instance.organisation_id, instance.action, dict(about))
