from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now

from accounts.tenant_model import TenantModel

LONGEST_URL = 2_000


class Webhook(TenantModel):
    id = models.UUIDField(primary_key=True, default=uuid4)
    url = models.CharField(max_length=LONGEST_URL)
    events = ArrayField(models.CharField(max_length=50))  # types, or their first words, such as run.status
    sealed_secret = models.BinaryField()
    created_at = models.DateTimeField(db_default=Now())

    def wants(self, event_type: str) -> bool:
        return any(f"{event_type}.".startswith(f"{wanted}.") for wanted in self.events)


class Delivery(TenantModel):
    """One event on its way to one webhook. Its id is the `webhook-id` of every attempt."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid4)
    webhook = models.ForeignKey(Webhook, models.CASCADE, db_constraint=False, related_name="deliveries")
    event = models.CharField(max_length=50)
    payload = models.TextField()  # the very bytes that are signed
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.JSONField(default=list)  # each with its time and outcome
    due_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = (models.Index(fields=["webhook", "-created_at"]),)
