from typing import Any, ClassVar
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from accounts.models import Client, unchangeable
from accounts.tenant_model import TenantModel

LONGEST_TITLE = 200


class Brief(TenantModel):
    id = models.UUIDField(primary_key=True, default=uuid4)
    client = models.ForeignKey(Client, models.PROTECT, null=True, db_constraint=False)
    title = models.CharField(max_length=LONGEST_TITLE)
    from_client = models.BooleanField(db_default=False)  # sent through the portal
    created_at = models.DateTimeField(db_default=Now())

    policy: ClassVar[dict[str, Any]] = {"client_column": "client_id"}

    class Meta:
        indexes = (models.Index(fields=["organisation", "-created_at"]),)

    @property
    def latest(self) -> "BriefVersion":
        return max(self.versions.all(), key=lambda version: version.number)


class BriefVersion(TenantModel):
    """The text that a run reads. Stated figures point into it, so it never changes."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    brief = models.ForeignKey(Brief, models.CASCADE, db_constraint=False, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField()
    # Points that a person settled are lines added to the text, after its first `prose_length` characters.
    prose_length = models.PositiveIntegerField()
    settled = models.JSONField(default=dict)  # the span of each one's value, by field
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    # Its brief's client is looked up, not copied, so that the two can never disagree.
    policy: ClassVar[dict[str, Any]] = {
        "client_column": "(SELECT client_id FROM briefs_brief WHERE briefs_brief.id = brief_id)"
    }

    class Meta:
        constraints = (models.UniqueConstraint(fields=["brief", "number"], name="brief_version_once"),)
        triggers = (unchangeable(),)

    @property
    def prose(self) -> str:
        return self.text[: self.prose_length]

    @property
    def source(self) -> str:
        """What a model reads for the points: the prose, unless the brief was typed point by point."""
        return self.prose or self.text

    @property
    def settlements(self) -> dict[str, str]:
        return {field: self.text[start:end] for field, (start, end) in self.settled.items()}
