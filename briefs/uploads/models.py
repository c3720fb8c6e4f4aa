from typing import Any, ClassVar
from uuid import uuid4

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from briefs.models import Brief, BriefVersion
from briefs.uploads.reading import unread_mark


class Upload(TenantModel):
    """A file that a brief came in, byte for byte."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    brief = models.ForeignKey(Brief, models.CASCADE, db_constraint=False, related_name="uploads")
    name = models.TextField()
    content = models.BinaryField()
    size_bytes = models.PositiveIntegerField()
    scans = ArrayField(models.PositiveIntegerField(), default=list)  # the numbers of its scanned pages
    notes = ArrayField(models.TextField(), default=list)  # what else was not read
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    policy: ClassVar[dict[str, Any]] = BriefVersion.policy

    class Meta:
        triggers = (unchangeable(),)

    def unread_in(self, text: str) -> list[int]:
        """The scanned pages that still stand as marks in a version of its brief."""
        return [page for page in self.scans if unread_mark(self.name, page) in text]
