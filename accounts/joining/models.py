from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from accounts.models import Client, Member, Role
from accounts.tenant_model import TenantModel


class Invitation(TenantModel):
    """An offer of membership. Only its link's digest is kept, and it goes when its inviter leaves."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    email = models.EmailField()
    role = models.CharField(max_length=10, choices=Role)
    client = models.ForeignKey(Client, models.CASCADE, null=True, db_constraint=False, related_name="+")
    only_clients = ArrayField(models.UUIDField(), null=True)
    inviter = models.ForeignKey(Member, models.CASCADE, db_constraint=False, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(db_default=Now())
    expires_at = models.DateTimeField()
    accepted_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(role=Role.CLIENT, client__isnull=False, only_clients=None)
                | (~Q(role=Role.CLIENT) & Q(client=None)),
                name="invited_client_names_its_client",
            ),
        )

    @property
    def name(self) -> str:
        return self.email
