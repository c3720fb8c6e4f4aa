from django.db import models
from django.db.models import Q

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from runs.models import Run


class Turn(TenantModel):
    """What a seat said in a round, as segments; or why it said nothing."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    key = models.CharField(max_length=100)  # its step, such as round.2.skeptic
    round = models.PositiveSmallIntegerField()
    seat = models.CharField(max_length=40)
    absence = models.TextField(blank=True)
    position = models.JSONField(null=True)
    reasoning = models.JSONField(null=True)
    challenge = models.JSONField(null=True)
    confidence = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "key"], name="turn_once"),
            models.CheckConstraint(
                condition=Q(absence="", position__isnull=False, confidence__isnull=False, confidence__lte=100)
                | (~Q(absence="") & Q(position__isnull=True)),
                name="turn_is_spoken_or_absent",
            ),
        )
        triggers = (unchangeable(),)


class Challenge(TenantModel):
    turn = models.ForeignKey(Turn, models.CASCADE, db_constraint=False, related_name="challenges")
    seat = models.CharField(max_length=40)

    class Meta:
        triggers = (unchangeable(),)


class Flag(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    severity = models.CharField(max_length=10)
    text = models.JSONField()
    missed_by = models.CharField(max_length=40)
    entries = models.JSONField()  # ids of the guesses that it is about

    class Meta:
        ordering = ("pk",)
        triggers = (unchangeable(),)
