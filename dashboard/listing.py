"""Runs as rows of a list, at a cost that depends on the rows shown and not on those stored."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, JSONField, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.actors import Actor
from departments.standing import standings_of
from runs.actions import runs_for
from runs.models import Event, Run


@dataclass(frozen=True)
class Row:
    run: Run
    standing: str
    phase: dict[str, Any] | None


def listed_runs(actor: Actor) -> QuerySet[Run]:
    """Newest first, and cheap to count or page through."""
    actor.require("read")
    return Run.objects.listed().order_by("-created_at")


def rows_of(actor: Actor, runs: QuerySet[Run], *, with_phase: bool = False) -> list[Row]:
    """`runs` is a slice. Costs are added up only once it is known which runs are in it."""
    ids = list(runs.values_list("pk", flat=True))
    read = runs_for(actor).filter(pk__in=ids).defer("profile", "options")
    read = read.annotate(standing=F("digest__standing"), read_at=F("indexed__seq"), until=F("indexed__until"))
    if with_phase:
        phases = Event.objects.filter(run=OuterRef("pk"), kind="phase").order_by("-seq").values("data")
        read = read.annotate(phase=Subquery(phases[:1], output_field=JSONField()))
    shown: list[Any] = list(read)
    # A digest that is behind might call a held package done.
    standings = standings_of(run for run in shown if run.concluded and _is_behind(run))
    return [Row(run, standings.get(run.id, run.standing), run.phase if with_phase else None) for run in shown]


def _is_behind(run: Any) -> bool:
    return bool(run.read_at != run.last_seq or (run.until and run.until < timezone.localdate()))
