"""Where packages stand today, for pages and commands that have no need of their documents."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import JSONField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from departments import models
from departments.package import Standing
from departments.records import package_today
from exports.models import Deliverable
from runs.models import Run


def standings_of(runs: Iterable[Run]) -> dict[UUID, Standing]:
    """Of those that have delivered a package. It is read whole only if a person has since acted on it."""
    campaigns = {run.id: run for run in runs if run.format == "campaign"}
    delivered = Deliverable.objects.filter(run__in=campaigns, revision=None)
    latest = delivered.order_by("run", "-pk").distinct("run")
    as_delivered = KeyTextTransform("standing", Cast("result", JSONField()))
    standings: dict[UUID, Standing] = dict(latest.values_list("run", as_delivered))
    unsettled = [run_id for run_id, standing in standings.items() if standing != "approved"]
    cleared = models.Clearance.objects.filter(claim__run__in=unsettled).values_list("claim__run", flat=True)
    decided = models.Decision.objects.filter(run__in=unsettled).values_list("run", flat=True)
    corrected = models.Correction.objects.filter(run__in=unsettled).values_list("run", flat=True)
    for run_id in {*cleared, *decided, *corrected}:
        if read := package_today(campaigns[run_id]):
            standings[run_id] = read[0].standing
    return standings


def standing_of(run: Run) -> Standing | None:
    return standings_of([run]).get(run.id)
