from datetime import timedelta
from typing import Any, ClassVar
from uuid import uuid4

import pgtrigger
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from accounts.constraints import TenantPolicy
from accounts.tenant_model import TenantModel

NAME_LENGTH = 200
USUAL_KEY_DAYS, MOST_KEY_DAYS = 90, 365


def unchangeable() -> pgtrigger.Trigger:
    """For a table that is a record: rows are added, and never edited or removed."""
    return pgtrigger.Protect(name="unchangeable", operation=pgtrigger.Update | pgtrigger.Delete)


class User(AbstractBaseUser):
    """A person. Global, since one person can belong to several agencies."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)
    is_operator = models.BooleanField(default=False)  # runs the installation, which is no role in any agency

    objects = BaseUserManager()

    USERNAME_FIELD = "email"

    # What Django's admin asks of a user. What they may do in an agency is in `accounts.actors`.

    @property
    def is_staff(self) -> bool:
        return self.is_operator

    def has_perm(self, permission: str, subject: object = None) -> bool:
        return self.is_operator

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_operator


class SignInLink(models.Model):
    """A link that signs a person in once. Only its digest is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE)
    expires_at = models.DateTimeField()


class Organisation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    may_use_operator_keys = models.BooleanField(default=False)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = (
            TenantPolicy(name="accounts_organisation_tenant", organisation_column="id", in_directory=True),
        )

    def __str__(self) -> str:
        return self.name


class Client(TenantModel):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)

    policy: ClassVar[dict[str, Any]] = {"client_column": "id"}

    class Meta:
        constraints = (models.UniqueConstraint(fields=["organisation", "name"], name="client_name_once"),)

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"
    VIEWER = "viewer"
    CLIENT = "client"


class Member(TenantModel):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    role = models.CharField(max_length=10, choices=Role)
    client = models.ForeignKey(Client, models.CASCADE, null=True, db_constraint=False)
    only_clients = ArrayField(models.UUIDField(), null=True)  # for staff who may not see every client

    policy: ClassVar[dict[str, Any]] = {"in_directory": True}

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["organisation", "user"], name="member_once"),
            models.CheckConstraint(
                condition=Q(role=Role.CLIENT, client__isnull=False)
                | (~Q(role=Role.CLIENT) & Q(client__isnull=True)),
                name="client_role_names_its_client",
            ),
        )

    @property
    def name(self) -> str:
        return self.user.email


class ApiKey(TenantModel):
    """Acts as the member who made it. Only its digest is kept."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    member = models.ForeignKey(Member, models.CASCADE, db_constraint=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    scopes = ArrayField(models.CharField(max_length=20), null=True)  # null: all that its member may do
    digest = models.CharField(max_length=64, unique=True)
    ends_with = models.CharField(max_length=4, blank=True)  # to tell keys apart
    created_at = models.DateTimeField(db_default=Now())
    last_used_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(db_default=Now() + timedelta(days=USUAL_KEY_DAYS))
    revoked_at = models.DateTimeField(null=True)

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class AuditEntry(TenantModel):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    door = models.CharField(max_length=10)
    key_id = models.UUIDField(null=True)  # no foreign key: the history outlives the API key
    key_name = models.TextField(blank=True)
    action = models.CharField(max_length=50)
    subject = models.CharField(max_length=100)
    subject_kind = models.TextField(blank=True)
    subject_name = models.TextField(blank=True)  # as it was at the time
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)  # never a secret, nor a brief's text
    time = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = (models.Index(fields=["organisation", "-id"], name="audit_newest_first"),)
        triggers = (unchangeable(),)


class RateCount(models.Model):
    """How often a key called, or an address failed to authenticate, in its latest minute."""

    caller = models.TextField(primary_key=True)
    since = models.DateTimeField()
    count = models.IntegerField()
