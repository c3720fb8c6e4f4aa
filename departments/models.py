"""A campaign's tables. Their constraints hold the contract even when Python is bypassed."""

import pgtrigger
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from accounts.models import unchangeable
from accounts.tenant_model import TenantModel
from runs.models import Run

STATED_CLAIM_HOLDS = """
    IF NEW.source = 'stated' AND NOT EXISTS (
        SELECT FROM runs_run run JOIN briefs_briefversion brief ON brief.id = run.brief_version_id
        WHERE run.id = NEW.run_id
          AND substr(brief.text, NEW.span_start + 1, NEW.span_end - NEW.span_start) = NEW.quote
    ) THEN
        RAISE check_violation USING MESSAGE = 'a stated claim must be the text of its span in the brief';
    END IF;
    RETURN NEW;
"""
HAS_WORDS = r"\S"


class ByAPerson(TenantModel):
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        abstract = True


class Claim(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    ref = models.CharField(max_length=8)
    source = models.CharField(max_length=8)
    quote = models.TextField(blank=True)
    span_start = models.PositiveIntegerField(null=True)
    span_end = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=20)
    raised_by = models.CharField(max_length=40)
    # Prose, as segments.
    text = models.JSONField()
    basis = models.JSONField()
    evidence = models.JSONField()
    verify_by = models.JSONField()
    signatory = models.JSONField()

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "ref"], name="claim_once"),
            models.CheckConstraint(
                condition=Q(source="stated", quote__regex=HAS_WORDS)
                | Q(
                    source="inferred",
                    basis__has_key="segments",
                    basis__segments__0__isnull=False,
                    basis__segments__0__regex=HAS_WORDS,
                ),
                name="claim_is_stated_or_has_a_basis",
            ),
        )
        triggers = (
            unchangeable(),
            pgtrigger.Trigger(
                name="holds", when=pgtrigger.Before, operation=pgtrigger.Insert, func=STATED_CLAIM_HOLDS
            ),
        )


class Language(TenantModel):
    """An entry of the cleared-language register."""

    claim = models.ForeignKey(Claim, models.CASCADE, db_constraint=False, related_name="language")
    banned = models.JSONField()
    substitutes = models.JSONField()
    by = models.CharField(max_length=40)

    class Meta:
        ordering = ("pk",)
        triggers = (unchangeable(),)


class Clearance(ByAPerson):
    """A claim's newest row is in force. One with no wording withdraws those before it."""

    claim = models.ForeignKey(Claim, models.CASCADE, db_constraint=False, related_name="clearances")
    evidence = models.TextField()
    wording = models.TextField(blank=True)
    expires_on = models.DateField(null=True)  # the last day on which it holds

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.CheckConstraint(condition=Q(evidence__regex=HAS_WORDS), name="clearance_has_evidence"),
        )
        triggers = (unchangeable(),)


class Review(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    take = models.PositiveSmallIntegerField()  # a person's rerun of a department renews its bounds
    kind = models.CharField(max_length=10)
    by = models.CharField(max_length=40)
    target = models.CharField(max_length=40)
    granted = models.BooleanField()
    reason = models.TextField()
    findings = models.JSONField()

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=["run", "take", "target"],
                condition=Q(kind="reject", granted=True),
                name="one_retry_each",
            ),
            models.UniqueConstraint(
                fields=["run", "take"], condition=Q(kind="bounce", granted=True), name="one_bounce"
            ),
        )
        triggers = (unchangeable(),)


class Artifact(TenantModel):
    """One version of an agent's work as it was drafted, with nothing withheld. For staff alone."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    agent = models.CharField(max_length=40)
    version = models.PositiveSmallIntegerField()
    after = models.ForeignKey(Review, models.CASCADE, null=True, db_constraint=False, related_name="+")
    work = models.TextField()  # JSON, with its prose in segments
    text = models.TextField()  # the same, spelled out for a diff
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "agent", "version"], name="artifact_version_once"),
        )
        triggers = (unchangeable(),)


class Decision(ByAPerson):
    """A person's ruling on an open finding, or their signature on a condition."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    point = models.CharField(max_length=8)
    keeps_wording = models.BooleanField()
    reason = models.TextField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["run", "point"], name="decision_once"),
            models.CheckConstraint(condition=Q(reason__regex=HAS_WORDS), name="decision_has_a_reason"),
        )
        triggers = (unchangeable(),)


class Rerun(ByAPerson):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    department = models.CharField(max_length=10)

    class Meta:
        ordering = ("pk",)
        triggers = (unchangeable(),)


class Correction(ByAPerson):
    """A person's words for one passage. They stand for as long as the work that they correct does."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False)
    agent = models.CharField(max_length=40)
    work_digest = models.CharField(max_length=64)
    reruns = models.PositiveSmallIntegerField()  # that there had been when it was checked
    place = models.PositiveIntegerField()  # among the work's passages
    text = models.JSONField()  # prose, as segments

    class Meta:
        ordering = ("pk",)
        triggers = (unchangeable(),)
