from django.db import models
from django.db.models import Q

from accounts.models import unchangeable
from departments.models import HAS_WORDS, ByAPerson
from runs.models import Run


class Approval(ByAPerson):
    """In force for as long as its run's version is this one."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    version = models.CharField(max_length=64)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "version"], name="approval_once"),)
        triggers = (unchangeable(),)


class Judgement(ByAPerson):
    """An admin's word on one item of the queue."""

    class Outcome(models.TextChoices):
        UPHELD = "upheld"
        OVERRULED = "overruled"
        SIGNED = "signed"

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    item = models.CharField(max_length=40)
    turn = models.PositiveIntegerField(default=0)  # a claim comes back when its clearance ends
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField()

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "item", "turn"], name="judgement_once"),
            models.CheckConstraint(condition=Q(reason__regex=HAS_WORDS), name="judgement_has_a_reason"),
            models.CheckConstraint(
                condition=~Q(item__startswith="veto-") | Q(outcome="upheld"), name="veto_is_never_overruled"
            ),
        )
        triggers = (unchangeable(),)
