"""Keeping the queue's rows true to their runs. Reading a package is slow, so only a changed run is read."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from departments.records import package_today
from exports.editions import edition_of
from reviews.models import Indexed, Item
from reviews.queue.finding import items_of
from runs.formats import formats
from runs.models import Run

REWRITTEN = ("ref", "turn", "title", "objections", "diff", "choices", "settled")


def bring_up_to_date(actor: Actor, runs: QuerySet[Run]) -> None:
    """A run that somebody else has locked is left for the next reader, so that no page waits."""
    fresh = Indexed.objects.filter(Q(until=None) | Q(until__gte=timezone.localdate()), seq=F("run__last_seq"))
    delivering = runs.filter(concluded=True, format__in=list(formats()))
    stale = delivering.exclude(pk__in=fresh.values("run")).order_by("created_at")
    for run in stale.select_for_update(no_key=True, skip_locked=True).defer("prompts"):
        _index(actor, run)


def _index(actor: Actor, run: Run) -> None:
    read = package_today(run) if run.format == "campaign" else None
    today = read[0] if read else None
    items = items_of(edition_of(actor, run.id), today)
    Item.objects.filter(run=run).exclude(key__in=[item.key for item in items]).delete()
    Item.objects.bulk_create(
        items, update_conflicts=True, unique_fields=["run", "key"], update_fields=REWRITTEN
    )
    expiries = (cleared.expires_on for cleared in today.cleared.values()) if today else ()
    until = min(filter(None, expiries), default=None)
    Indexed.objects.update_or_create(run=run, defaults={"seq": run.last_seq, "until": until})
