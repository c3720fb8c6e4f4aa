from decimal import Decimal
from typing import Any, ClassVar
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Count, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce, Now

from accounts.branding.models import Guidance
from accounts.models import Client, unchangeable
from accounts.tenant_model import TenantModel


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"
    DONE = "done"
    PARTIAL = "partial"
    FAILED = "failed"
    STOPPED = "stopped"


ACTIVE = (Status.QUEUED, Status.RUNNING)
ENDED = (Status.DONE, Status.PARTIAL, Status.FAILED, Status.STOPPED)
EXTRACTION = "extraction"  # the format that reads a brief's fields


class Limit(models.TextChoices):
    """What a waiting run asks for when it has reached a spend limit."""

    RUN = "run_limit"
    MONTH = "month_limit"


class RunQuerySet(models.QuerySet["Run"]):
    def listed(self) -> "RunQuerySet":
        """An extraction costs money like any run, but people find it on its brief."""
        return self.exclude(format=EXTRACTION)

    def with_cost(self) -> "RunQuerySet":
        calls = Call.objects.filter(run=OuterRef("pk")).values("run")
        priced = calls.annotate(total=Sum("cost_usd")).values("total")
        unpriced = calls.annotate(total=Count("pk", filter=Q(cost_usd=None))).values("total")
        return self.annotate(
            priced_usd=Coalesce(Subquery(priced), Decimal(0)), unpriced_calls=Coalesce(Subquery(unpriced), 0)
        )


class Run(TenantModel):
    id = models.UUIDField(primary_key=True, default=uuid4)
    client = models.ForeignKey(Client, models.PROTECT, null=True, db_constraint=False)
    format = models.CharField(max_length=30)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    idempotency_key = models.CharField(max_length=255, blank=True)
    created_at = models.DateTimeField(db_default=Now())

    # Pinned at the start, so that a resumed run never mixes old settings with new.
    brief_version = models.ForeignKey("briefs.BriefVersion", models.PROTECT, db_constraint=False)
    options = models.JSONField()
    profile = models.JSONField()
    prompts = models.JSONField()
    guidance = models.ForeignKey(Guidance, models.PROTECT, null=True, db_constraint=False, related_name="+")

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    error = models.TextField(blank=True)
    question = models.TextField(blank=True)
    asks_for = models.JSONField(default=list)
    simulated = models.BooleanField(default=False)
    model_written = models.BooleanField(db_default=False)  # though simulated: a model's replies, played back
    loaded_at = models.DateTimeField(null=True)  # it came from a file, and is a record that calls no model
    concluded = models.BooleanField(default=False)  # it has been done once: any later sitting is a follow-up
    sitting = models.PositiveIntegerField(default=1)  # goes up each time a person sets the run going again
    seconds = models.FloatField(default=0)  # spent working, so not those spent queued or waiting for a person
    working_since = models.DateTimeField(null=True)
    last_seq = models.PositiveIntegerField(default=0)
    limit_usd = models.DecimalField(max_digits=9, decimal_places=2, null=True)  # if raised for this run alone

    objects = RunQuerySet.as_manager()
    policy: ClassVar[dict[str, Any]] = {"client_column": "client_id"}

    priced_usd: Decimal
    unpriced_calls: int

    class Meta:
        indexes = (
            models.Index(fields=["organisation", "-created_at"]),
            models.Index(fields=["organisation", "status", "-created_at"], name="runs_by_status"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["organisation", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="start_once",
            ),
        )

    @property
    def title(self) -> str:
        return self.brief_version.brief.title

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @property
    def can_be_saved(self) -> bool:
        return self.status in ENDED and self.format != EXTRACTION

    @property
    def invites(self) -> str:
        """The kind and key of the remark that it waits for, which a person may also decline to make."""
        return next((awaited for awaited in self.asks_for if ":" in awaited), "")

    @property
    def limit_reached(self) -> str:
        """The spend limit at which it waits, if it does."""
        return next((awaited for awaited in self.asks_for if awaited in Limit.values), "")

    @property
    def cost_usd(self) -> Decimal | None:
        """None if any call's price is unknown. Needs `with_cost`."""
        return None if self.unpriced_calls else self.priced_usd


class Step(TenantModel):
    """Finished work. A run that is driven again takes `output` instead of doing the work."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    key = models.CharField(max_length=100)
    input_hash = models.CharField(max_length=64)
    output = models.TextField()  # JSON, as text because jsonb reorders keys

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "key", "input_hash"], name="step_once"),)
        triggers = (unchangeable(),)


class Remark(TenantModel):
    """What a person said to a run."""

    class Kind(models.TextChoices):
        QUESTION = "question"
        FACT = "fact"
        DIRECTION = "direction"  # for the format itself, such as a change to a panel's cast
        FOLLOW_UP = "follow_up"

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, related_name="remarks")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)  # empty where an invitation was declined
    source = models.TextField(blank=True)
    seat = models.CharField(max_length=40, blank=True)  # to whom a follow-up is put
    invitation = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.CheckConstraint(condition=~Q(kind="fact", source=""), name="remark_of_fact_has_a_source"),
        )
        triggers = (unchangeable(),)


class Call(TenantModel):
    """One attempt at a model: a row of the ledger. Until the vendor reports usage, it holds an estimate."""

    class Outcome(models.TextChoices):
        SENT = "sent"
        ANSWERED = "answered"
        REJECTED = "rejected"  # answered, but its step failed: a person's resume asks afresh
        FAILED = "failed"
        INTERRUPTED = "interrupted"

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, related_name="calls")
    sitting = models.PositiveIntegerField()
    step = models.CharField(max_length=100)
    request_hash = models.CharField(max_length=64)
    vendor = models.CharField(max_length=20)
    model = models.CharField(max_length=200)
    sent_at = models.DateTimeField(db_default=Now())

    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.SENT)
    reply = models.TextField(blank=True)
    sources = models.JSONField(default=list)  # what the reply cites: each a url, a title and an excerpt
    stop = models.CharField(max_length=10, blank=True)
    error = models.TextField(blank=True)
    input_tokens = models.PositiveIntegerField()
    cache_read_tokens = models.PositiveIntegerField()
    cache_write_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    searches = models.PositiveIntegerField(default=0)
    estimated = models.BooleanField()
    seconds = models.FloatField(default=0)
    cost_usd = models.DecimalField(max_digits=16, decimal_places=10, null=True)  # null: the price is unknown
    # Against the spend limits: the worst case while the call is in flight, and then its cost or a stand-in.
    reserved_usd = models.DecimalField(max_digits=16, decimal_places=10, db_default=0)
    counted_usd = models.DecimalField(max_digits=16, decimal_places=10, db_default=0)

    class Meta:
        ordering = ("pk",)
        indexes = (
            models.Index(fields=["organisation"], condition=Q(outcome="sent"), name="calls_in_flight"),
        )


class Event(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    seq = models.PositiveIntegerField()
    time = models.DateTimeField(db_default=Now())
    kind = models.CharField(max_length=20)
    data = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "seq"], name="event_once"),)
        triggers = (unchangeable(),)


class Lease(models.Model):
    """Exists while a run wants a driver. Global, so that a worker can find work; it holds no content."""

    run_id = models.UUIDField(primary_key=True)
    organisation_id = models.UUIDField()
    fence = models.UUIDField(null=True)  # new with each claim: a write under an older one is refused
    expires_at = models.DateTimeField()
    drivers_lost = models.PositiveIntegerField(default=0)


class RateReport(models.Model):
    """A worker's latest word on a key's rate limit. Global, as a key can be; it holds no key or content."""

    worker = models.UUIDField()
    fingerprint = models.CharField(max_length=64)
    pause_seconds = models.FloatField()
    allowances = models.JSONField()
    made_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("worker", "fingerprint"), name="one_rate_report"),)
