"""Indexes only: every row here can be made again from a brief or a run."""

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models
from django.db.models import Q

from accounts.tenant_model import TenantModel
from briefs.models import Brief
from runs.models import Run


class Digest(TenantModel):
    """What the dashboard says about a finished run, so that it need not read the document."""

    run = models.OneToOneField(Run, models.CASCADE, db_constraint=False)
    started_at = models.DateTimeField()
    standing = models.CharField(max_length=20, blank=True)  # of a campaign's package
    to_review = models.JSONField(default=list)  # each a kind of item and how many wait, gravest first
    gravity = models.PositiveSmallIntegerField(null=True)  # 0 is the gravest; null if nothing waits
    doubts = models.JSONField(null=True)  # the fields of each `Doubt`

    class Meta:
        indexes = (
            models.Index(
                fields=["organisation", "gravity", "-started_at"],
                condition=Q(gravity__isnull=False),
                name="digests_to_review",
            ),
            models.Index(
                fields=["organisation", "-started_at"],
                condition=Q(doubts__isnull=False),
                name="digests_in_doubt",
            ),
        )


class Searchable(TenantModel):
    """A brief's newest version, or a run with its document."""

    brief = models.ForeignKey(Brief, models.CASCADE, db_constraint=False, related_name="+")
    run = models.OneToOneField(Run, models.CASCADE, null=True, db_constraint=False, related_name="+")
    created_at = models.DateTimeField()
    text = models.TextField()  # a passage to a line
    sections = models.JSONField(default=list)  # each its first line's number, its key and its title
    heading_words = SearchVectorField()
    words = SearchVectorField()  # those of the heading too

    class Meta:
        indexes = (GinIndex(fields=["words"], name="searchable_words"),)
        constraints = (
            models.UniqueConstraint(fields=["brief"], condition=Q(run=None), name="brief_is_searchable_once"),
        )
