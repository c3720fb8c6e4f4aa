from django.db import models
from django.db.models import Q
from django.dispatch import Signal

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from departments.models import HAS_WORDS, ByAPerson
from runs.models import Run

indexed = Signal()  # sent with `edition`, `today` and `items`, so that no other index need read the run again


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


class Kind(models.TextChoices):
    HELD = "held", "Held package"
    VETO = "veto", "Veto"
    CONDITION = "condition", "Condition"
    CLAIM = "claim", "Claim"
    BOUNCE = "bounce", "Bounce"
    REJECT = "reject", "Reject"
    APPROVAL = "approval", "Approval"


class Item(TenantModel):
    """One line of the queue. It is only an index: `indexing` rebuilds it from its run's own records."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    key = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind)
    ref = models.CharField(max_length=64)  # a point, a claim or a proposal; for an approval, the version
    turn = models.PositiveIntegerField(default=0)
    title = models.TextField()
    objections = models.JSONField(default=list)  # each a quote and a reason
    diff = models.JSONField(default=list)  # each passage that changed, as pieces
    choices = models.JSONField(default=dict)  # what each open choice would do, in words
    settled = models.TextField(blank=True)  # how and by whom; empty while it waits

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "key"], name="item_once"),)


class Indexed(TenantModel):
    """How far a run's items are up to date."""

    run = models.OneToOneField(Run, models.CASCADE, db_constraint=False)
    seq = models.PositiveIntegerField()  # of the run's event log, to which every change adds
    until = models.DateField(null=True)  # the last day of the first clearance to expire
