from django.db import models
from django.db.models import Q

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from runs.models import Remark, Run


class Turn(TenantModel):
    """What a seat or a member said in a round, as segments; or why it said nothing."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    key = models.CharField(max_length=100)  # its step, such as round.2.skeptic
    round = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=100)
    stage_note = models.TextField(blank=True)
    seat = models.CharField(max_length=40)
    name = models.CharField(max_length=254)
    remark = models.OneToOneField(Remark, models.CASCADE, null=True, db_constraint=False)
    absence = models.TextField(blank=True)
    position = models.JSONField(null=True)
    reasoning = models.JSONField(null=True)
    challenge = models.JSONField(null=True)
    notes = models.JSONField(default=list)
    confidence = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "key"], name="turn_once"),
            models.CheckConstraint(
                condition=Q(absence="", position__isnull=False) | (~Q(absence="") & Q(position__isnull=True)),
                name="turn_is_spoken_or_absent",
            ),
            models.CheckConstraint(condition=Q(confidence__lte=100), name="turn_confidence_in_range"),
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
