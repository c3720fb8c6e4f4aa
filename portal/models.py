"""What passes between an agency and one client. Each table's policy lets that client see its own rows."""

from typing import Any, ClassVar
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from accounts.models import Client, unchangeable
from accounts.tenant_model import TenantModel
from provenance.models import Numeric
from runs.models import Run, Status


class Shared(TenantModel):
    client = models.ForeignKey(Client, models.PROTECT, db_constraint=False, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    policy: ClassVar[dict[str, Any]] = {"client_column": "client_id"}

    class Meta:
        abstract = True


class Publication(Shared):
    """One approved version of a run, cut down to what its client may see."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    run = models.ForeignKey(Run, models.PROTECT, db_constraint=False, related_name="+")
    number = models.PositiveIntegerField()  # what the client calls this version
    version = models.CharField(max_length=64)
    # It names the work when the document cannot be shown, so it holds none of the document's words.
    name = models.TextField()
    snapshot = models.TextField()  # JSON
    good_until = models.DateField(null=True)  # the last day of the first of its clearances to expire
    outdated_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)  # also when a newer version takes its place

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["run"], condition=Q(withdrawn_at=None), name="published_once"),
        )

    @property
    def is_current(self) -> bool:
        has_expired = self.good_until is not None and self.good_until < timezone.localdate()
        return not (self.withdrawn_at or self.outdated_at or has_expired)

    @property
    def state(self) -> str:
        return "withdrawn" if self.withdrawn_at else "published" if self.is_current else "outdated"

    @property
    def decision(self) -> "Decision | None":
        """The client's last word on this version."""
        return max(self.decisions.all(), key=lambda decision: decision.pk, default=None)


class ShareLink(TenantModel):
    """Lets whoever holds it read one published version. Only staff see the row."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    publication = models.ForeignKey(Publication, models.PROTECT, db_constraint=False, related_name="+")
    name = models.TextField(blank=True)  # whom it was made for
    digest = models.CharField(max_length=64, unique=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    opens = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(null=True)  # last

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at <= timezone.now():
            return "expired"
        return "active" if self.publication.is_current else "unpublished"


class Comment(Shared):
    publication = models.ForeignKey(Publication, models.PROTECT, db_constraint=False, related_name="+")
    from_agency = models.BooleanField()
    text = models.TextField()

    class Meta:
        triggers = (unchangeable(),)


class Decision(Shared):
    class Outcome(models.TextChoices):
        APPROVED = "approved", "Approved"
        CHANGES = "changes", "Changes requested"

    publication = models.ForeignKey(
        Publication, models.PROTECT, db_constraint=False, related_name="decisions"
    )
    outcome = models.CharField(max_length=10, choices=Outcome)
    text = models.TextField(blank=True)

    class Meta:
        triggers = (unchangeable(),)


class Confirmation(Shared):
    """What a client says an assumption's value is. It changes nothing until the agency adopts it."""

    publication = models.ForeignKey(Publication, models.PROTECT, db_constraint=False, related_name="+")
    ref = models.CharField(max_length=20)
    statement = models.TextField()
    assumed = Numeric()
    value = Numeric()
    unit = models.CharField(max_length=40)
    source = models.TextField(blank=True)
    adopted_at = models.DateTimeField(null=True)

    @property
    def agrees(self) -> bool:
        return self.value == self.assumed


class Question(Shared):
    """A waiting run's question, as staff passed it on. The answer is theirs to give to the run."""

    run = models.ForeignKey(Run, models.PROTECT, db_constraint=False, related_name="+")
    sitting = models.PositiveIntegerField()
    text = models.TextField()
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "sitting"], name="question_passed_on_once"),)

    @property
    def is_awaited(self) -> bool:
        return self.run.status == Status.WAITING and self.run.sitting == self.sitting
