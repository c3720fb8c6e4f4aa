from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from runs.models import Run

LONGEST_SCENARIO_NAME = 80


class Deliverable(TenantModel):
    """What a run delivered, as JSON with its prose in segments. A resume, rerun or edit adds another."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    document = models.TextField()
    result = models.TextField()
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        triggers = (unchangeable(),)


class Scenario(TenantModel):
    """A what-if that someone chose to keep."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    name = models.CharField(max_length=LONGEST_SCENARIO_NAME)
    values = models.JSONField()  # by figure, as decimal strings
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["run", "name"], name="scenario_name_once"),)


class Revision(TenantModel):
    """A person's correction of one passage, and the whole deliverable as it then stood."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    number = models.PositiveIntegerField()  # its deliverable's place among the run's, from 1
    deliverable = models.OneToOneField(Deliverable, models.CASCADE, db_constraint=False)
    section = models.TextField()  # its title
    before = models.TextField()
    after = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["run", "number"], name="revision_once"),)
        triggers = (unchangeable(),)
