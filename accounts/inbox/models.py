from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from accounts.models import Client, Member
from accounts.tenant_model import TenantModel

LONGEST_SUBJECT = 300


class Message(TenantModel):
    """Tells one member that something waits at `path`. A client's user sees that client's messages alone."""

    member = models.ForeignKey(Member, models.CASCADE, db_constraint=False, related_name="+")
    client = models.ForeignKey(Client, models.CASCADE, null=True, db_constraint=False, related_name="+")
    subject = models.CharField(max_length=LONGEST_SUBJECT)
    path = models.TextField()
    created_at = models.DateTimeField(db_default=Now())
    mailed_at = models.DateTimeField(null=True)
    read_at = models.DateTimeField(null=True)
    # Its reader's client, and null for staff. Not `client`, or a client would see what staff hear of it.
    for_client = models.UUIDField(null=True)

    policy: ClassVar[dict[str, Any]] = {"client_column": "for_client"}

    class Meta:
        indexes = (models.Index(fields=["member"], condition=Q(read_at=None), name="unread_messages"),)
        constraints = (
            models.CheckConstraint(condition=Q(path__regex=r"^/($|[^/\\])"), name="message_leads_inside"),
        )
