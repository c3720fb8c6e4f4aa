"""Its receivers import late, so that commands which run nothing start quickly."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save

# A new row in any of these changes what the dashboard shows.
SHOWN = ("runs.Run", "dashboard.Digest", "provenance.Fact", "council.CheckIn", "spending.Terms")


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        from dashboard.waking import wake_dashboards
        from reviews.models import indexed

        for table in SHOWN:
            post_save.connect(wake_dashboards, table)
        post_save.connect(_version_saved, "briefs.BriefVersion")
        post_save.connect(_run_saved, "runs.Run")
        post_save.connect(_audited, "accounts.AuditEntry")
        indexed.connect(_run_read)


def _version_saved(instance: Any, **_: Any) -> None:
    from dashboard.search.indexing import index_brief

    index_brief(instance)


def _run_saved(instance: Any, created: bool, **_: Any) -> None:
    from dashboard.search.indexing import index_run

    if created:
        index_run(instance)


def _audited(instance: Any, **_: Any) -> None:
    """A loaded run's rows are written in bulk, which sends no signal."""
    if instance.action == "run.loaded":
        from dashboard.search.indexing import index_loaded

        index_loaded(instance.subject)


def _run_read(edition: Any, today: Any, items: Any, **_: Any) -> None:
    from dashboard.digesting import digest
    from dashboard.search.indexing import index_document

    digest(edition, today, items)
    index_document(edition)
