"""A campaign in a few numbers, each counted from its register's rows."""

from typing import NamedTuple

from django.db.models import Count, Q

from departments import models
from departments.records import cleared_today
from provenance.models import Assumption
from runs.models import Run


class Counts(NamedTuple):
    artifacts: int
    claims: int
    unsupported: int  # claims with no clearance in force
    barred: int  # phrases
    assumptions: int
    rejects: int
    bounces: int


def counts_of(run: Run) -> Counts:
    """A request counts whether or not the bounds allowed it."""
    claims = set(models.Claim.objects.filter(run=run).values_list("ref", flat=True))
    banned = models.Language.objects.filter(claim__run=run).values_list("banned", flat=True)
    requests = models.Review.objects.filter(run=run).aggregate(
        rejects=Count("pk", filter=Q(kind="reject")), bounces=Count("pk", filter=Q(kind="bounce"))
    )
    return Counts(
        artifacts=models.Artifact.objects.filter(run=run).values("agent").distinct().count(),
        claims=len(claims),
        unsupported=len(claims - cleared_today(run).keys()),
        barred=len({phrase.casefold() for phrases in banned for phrase in phrases}),
        assumptions=Assumption.objects.filter(run=run).count(),
        **requests,
    )
