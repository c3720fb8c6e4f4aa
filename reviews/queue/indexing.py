"""Keeping the queue's rows true to their runs.

Reading a package is slow, so a run is read once, as soon as a change to it is committed.
Whoever reads the queue catches up on what that missed: a crash, or a clearance that has expired.
"""

from uuid import UUID

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from accounts.tenancy import tenant
from departments.records import package_today
from exports.editions import edition_from
from reviews.models import Indexed, Item, indexed
from reviews.queue.finding import items_of
from runs.formats import formats
from runs.models import Run

REWRITTEN = ("ref", "turn", "title", "objections", "diff", "choices", "settled")


def index_changed(organisation_id: UUID, run_id: UUID) -> None:
    with tenant(organisation_id):
        run = Run.objects.filter(pk=run_id)
        run.select_for_update(no_key=True).values("pk").first()  # waits its turn, as a reader would not
        bring_up_to_date(run)


def bring_up_to_date(runs: QuerySet[Run], most: int | None = None) -> None:
    """A run that somebody else has locked is left for the next reader, so that no page waits."""
    unexpired = Indexed.objects.filter(Q(until=None) | Q(until__gte=timezone.localdate()))
    # Inside CASE, PostgreSQL hashes the index once, where a join would look up each run.
    is_fresh = Exists(unexpired.filter(run=OuterRef("pk"), seq=OuterRef("last_seq")))
    delivering = runs.filter(concluded=True, format__in=list(formats()))
    stale = delivering.filter(Case(When(is_fresh, then=False), default=True)).order_by("created_at")
    for run in stale.select_for_update(no_key=True, skip_locked=True).defer("prompts")[:most]:
        _index(run)


def _index(run: Run) -> None:
    read = package_today(run) if run.format == "campaign" else None
    edition, today = edition_from(run), read[0] if read else None
    items = [] if run.loaded_at else items_of(edition, today)
    Item.objects.filter(run=run).exclude(key__in=[item.key for item in items]).delete()
    Item.objects.bulk_create(
        items, update_conflicts=True, unique_fields=["run", "key"], update_fields=REWRITTEN
    )
    expiries = (cleared.expires_on for cleared in today.cleared.values()) if today else ()
    until = min(filter(None, expiries), default=None)
    Indexed.objects.update_or_create(run=run, defaults={"seq": run.last_seq, "until": until})
    indexed.send(Run, edition=edition, today=today, items=items)
