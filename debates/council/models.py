from functools import reduce
from operator import or_

from django.conf import settings
from django.db import models
from django.db.models import Case, Q, Value, When
from django.db.models.functions import Now

from accounts.constraints import CompositeKey
from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from debates.council.verdicts import BEST_RULING, FIX, MILDEST_FIRST, NO_GO, PASS, POINTS, VETO
from runs.models import Run

DIGITS, PLACES = 27, 9  # every value that can be printed


def _any_point(verdict: str) -> Q:
    return reduce(or_, (Q(**{point: verdict}) for point in POINTS))


class Gate(TenantModel):
    """Compliance's answer on one proposal. A column for each point, so that there is no partial gate."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    proposal = models.CharField(max_length=10)
    permission = models.CharField(max_length=4)
    claims = models.CharField(max_length=4)
    offer = models.CharField(max_length=4)
    audience = models.CharField(max_length=4)
    platform = models.CharField(max_length=4)
    rights = models.CharField(max_length=4)
    verdict = models.GeneratedField(
        expression=Case(*(When(_any_point(v), then=Value(v)) for v in (VETO, FIX)), default=Value(PASS)),
        output_field=models.CharField(max_length=4),
        db_persist=True,
    )
    faults = models.JSONField()  # each finding that is no pass, with its words as segments

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "proposal"], name="gate_once"),
            models.CheckConstraint(
                condition=Q(**{f"{point}__in": MILDEST_FIRST for point in POINTS}),
                name="gate_answers_every_point",
            ),
        )
        triggers = (unchangeable(),)


_KILL_CRITERIA = ("cpa_ceiling", "mer_floor", "kill_on")


class Ruling(TenantModel):
    """Anything but a NO-GO holds a key to its gate that includes the verdict. That is how a veto binds."""

    run = models.OneToOneField(Run, models.CASCADE, db_constraint=False)
    word = models.CharField(max_length=13)
    proposal = models.CharField(max_length=10, blank=True)
    gate_verdict = models.CharField(max_length=4, null=True)  # noqa: DJ001 - a null lets a NO-GO name no gate
    currency = models.CharField(max_length=3)
    cpa_ceiling = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES, null=True)
    mer_floor = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES, null=True)
    kill_on = models.DateField(null=True)

    class Meta:
        constraints = (
            CompositeKey(
                name="ruling_rests_on_its_gate",
                columns=["run_id", "proposal", "gate_verdict"],
                to_table="council_gate",
                to_columns=["run_id", "proposal", "verdict"],
            ),
            models.CheckConstraint(
                condition=Q(word=NO_GO, proposal="", gate_verdict=None)
                | Q(gate_verdict__isnull=False)
                & reduce(or_, (Q(word=word, gate_verdict=verdict) for verdict, word in BEST_RULING.items())),
                name="ruling_obeys_its_gate",
            ),
            models.CheckConstraint(
                condition=Q(word=NO_GO, **dict.fromkeys(_KILL_CRITERIA))
                | ~Q(word=NO_GO) & Q(**{f"{field}__isnull": False for field in _KILL_CRITERIA}),
                name="ruling_to_spend_has_kill_criteria",
            ),
        )
        triggers = (unchangeable(),)


class Reminder(TenantModel):
    """Exists once the mail has gone."""

    ruling = models.OneToOneField(Ruling, models.CASCADE, db_constraint=False)
    sent_at = models.DateTimeField(db_default=Now())

    class Meta:
        triggers = (unchangeable(),)


class CheckIn(TenantModel):
    """A campaign's real figures so far, and what its kill criteria made of them."""

    class Advice(models.TextChoices):
        CONTINUE = "continue"
        PAUSE = "pause"

    ruling = models.ForeignKey(Ruling, models.CASCADE, db_constraint=False, related_name="check_ins")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())
    early = models.BooleanField()  # before the kill date, so the check-in is still owed
    spend = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES)
    revenue = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES)
    conversions = models.PositiveBigIntegerField()
    advice = models.CharField(max_length=8, choices=Advice)
    reasons = models.JSONField()

    class Meta:
        ordering = ("pk",)
        triggers = (unchangeable(),)
