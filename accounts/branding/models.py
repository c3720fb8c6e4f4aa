from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now

from accounts.models import Client, unchangeable
from accounts.tenant_model import TenantModel


class Look(TenantModel):
    """An agency's colours and logo. Until it chooses, it has Obelus's own colours."""

    colour = models.CharField(max_length=7, default="#1f1d19")
    accent = models.CharField(max_length=7, default="#9a3324")
    logo = models.BinaryField(default=b"")
    logo_digest = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["organisation"], name="one_look_each"),)


class BrandFile(TenantModel):
    """A file that the agency's exports are made with. `files.KINDS` lists the kinds."""

    kind = models.CharField(max_length=20)
    name = models.TextField()
    content = models.BinaryField()
    size_bytes = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["organisation", "kind"], name="one_file_of_a_kind"),)


class Guidance(TenantModel):
    """One version of a client's brand notes and banned phrases. Runs pin it, so it never changes."""

    client = models.ForeignKey(Client, models.PROTECT, db_constraint=False)
    notes = models.TextField(blank=True)
    banned_phrases = ArrayField(models.TextField(), default=list)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        triggers = (unchangeable(),)
