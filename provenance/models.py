"""The register's tables. Their constraints hold the design's demands even when Python is bypassed."""

from functools import reduce
from operator import or_
from typing import Any

import pgtrigger
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now

from accounts.constraints import CompositeKey
from accounts.models import Client, unchangeable
from accounts.tenant_model import TenantModel
from provenance.figures import GLYPHS, NAMESPACES, Origin
from runs.models import Remark, Run

ID = "[A-Z][0-9]+(?:[.](?:low|high|[0-9]+))?"
PLAIN_NUMERAL = "^([A-Z][A-Z][A-Z] )?[0-9][0-9,.]*[kM]?$"  # other spellings need the scanner to be read
FIGURE_HOLDS = f"""
    IF NEW.origin = 'stated' AND NOT EXISTS (
        SELECT FROM runs_run run JOIN briefs_briefversion brief ON brief.id = run.brief_version_id
        WHERE run.id = NEW.run_id AND brief.id = NEW.brief_version_id
          AND substr(brief.text, NEW.span_start + 1, NEW.span_end - NEW.span_start) = NEW.text
    ) THEN
        RAISE check_violation USING MESSAGE = 'a stated figure must be the text of its span in the brief';
    END IF;
    IF NEW.entry IS NOT NULL AND EXISTS (
        SELECT FROM provenance_assumption entry WHERE entry.run_id = NEW.run_id AND entry.ref = NEW.entry
          AND (NEW.ref, NEW.value, NEW.unit) NOT IN (
            (entry.ref, entry.value, entry.unit),
            (entry.ref || '.low', entry.low, entry.unit),
            (entry.ref || '.high', entry.high, entry.unit)
          ) AND NEW.ref !~ ('^' || entry.ref || '[.][0-9]+$')
    ) THEN
        RAISE check_violation USING MESSAGE = 'an inferred figure must have the id and value of its entry';
    END IF;
    IF EXISTS (
        SELECT FROM unnest(NEW.inputs) AS input WHERE NOT EXISTS (
            SELECT FROM provenance_figure known WHERE known.run_id = NEW.run_id AND known.ref = input
              AND known.id < NEW.id AND known.origin <> 'dangling'
        )
    ) THEN
        RAISE check_violation USING MESSAGE = 'a derived figure must read earlier figures of its run';
    END IF;
    IF NEW.origin = 'derived' AND (
        regexp_replace(NEW.formula, '{ID}', '', 'g') ~ '[0-9]' OR NOT NEW.inputs @> ARRAY(
            SELECT id[1] FROM regexp_matches(NEW.formula, '({ID})', 'g') AS id
        )::varchar[]
    ) THEN
        RAISE check_violation USING MESSAGE = 'a formula holds its inputs, and no number of its own';
    END IF;
    IF NEW.origin <> 'derived' AND NEW.text ~ '{PLAIN_NUMERAL}'
        AND btrim(regexp_replace(NEW.text, '[^0-9]', '', 'g'), '0')
            <> btrim(regexp_replace(NEW.value::text, '[^0-9]', '', 'g'), '0')
    THEN
        RAISE check_violation USING MESSAGE = 'a figure must have the digits that its text shows';
    END IF;
    RETURN NULL;
"""


class Numeric(models.DecimalField):
    """Exact, at whatever scale the value has."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_digits": 1000, "decimal_places": 100, **options})

    def db_type(self, connection: object) -> str:
        return "numeric"


def _ref_fits_origin(origins: list[Origin], tail: str) -> Q:
    return reduce(or_, (Q(origin=o.value, ref__regex=f"^{NAMESPACES[o]}[1-9][0-9]*{tail}$") for o in origins))


def _only_with(origin: Origin, has_it: Q) -> Q:
    return Q(has_it, origin=origin.value) | (~Q(origin=origin.value) & ~has_it)


def _in_same_run(name: str, columns: list[str], to_table: str, to_columns: list[str]) -> CompositeKey:
    run = ["organisation_id", "run_id"]
    return CompositeKey(name=name, columns=run + columns, to_table=to_table, to_columns=run + to_columns)


class Fact(TenantModel):
    """What the agency knows about a client: a line of a rate card, or the real value of a past assumption."""

    class Kind(models.TextChoices):
        RATE = "rate"
        CONFIRMED = "confirmed"
        REFUTED = "refuted"

    client = models.ForeignKey(Client, models.PROTECT, db_constraint=False)
    kind = models.CharField(max_length=10, choices=Kind)
    assumption = models.ForeignKey(
        "provenance.Assumption", models.PROTECT, null=True, db_constraint=False, related_name="findings"
    )
    statement = models.TextField()
    value = Numeric()
    unit = models.CharField(max_length=40)
    source = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(db_default=Now())
    retired_at = models.DateTimeField(null=True)  # later runs no longer start from it

    class Meta:
        constraints = (
            models.CheckConstraint(condition=~Q(source="") & ~Q(statement=""), name="fact_has_a_source"),
            models.CheckConstraint(
                condition=Q(kind="rate", assumption=None) | (~Q(kind="rate") & Q(assumption__isnull=False)),
                name="finding_has_its_entry",
            ),
        )
        triggers = (pgtrigger.ReadOnly(name="only_retired", exclude=["retired_at"]),)


class Assumption(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    ref = models.CharField(max_length=12)
    origin = models.CharField(max_length=10)
    value = Numeric()
    low = Numeric()
    high = Numeric()
    unit = models.CharField(max_length=40)
    confidence = models.PositiveSmallIntegerField()
    statement = models.JSONField()
    basis = models.JSONField()
    if_wrong = models.JSONField()
    validate_by = models.JSONField()
    turn = models.CharField(max_length=100, null=True)  # noqa: DJ001  # part of a key, which NULL switches off
    supersedes = models.CharField(max_length=12, null=True)  # noqa: DJ001
    unsourced = models.BooleanField()
    fact = models.ForeignKey(Fact, models.PROTECT, null=True, db_constraint=False, related_name="+")
    remark = models.ForeignKey(Remark, models.PROTECT, null=True, db_constraint=False, related_name="+")

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "ref"], name="entry_once"),
            models.CheckConstraint(condition=_ref_fits_origin(list(GLYPHS), ""), name="entry_id_fits_source"),
            models.CheckConstraint(
                condition=_only_with(Origin.DEBATED, Q(turn__isnull=False)), name="debated_entry_has_its_turn"
            ),
            models.CheckConstraint(
                condition=_only_with(Origin.SUPPLIED, Q(fact__isnull=False) | Q(remark__isnull=False)),
                name="supplied_entry_has_its_fact",
            ),
            models.CheckConstraint(
                condition=Q(low__lte=F("value"), high__gte=F("value"), confidence__lte=100),
                name="entry_in_range",
            ),
            _in_same_run("entry_supersedes_key", ["supersedes"], "provenance_assumption", ["ref"]),
            _in_same_run("entry_turn_key", ["turn"], "debates_turn", ["key"]),
        )
        triggers = (unchangeable(),)


class Figure(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False)
    ref = models.CharField(max_length=20)
    origin = models.CharField(max_length=10)
    text = models.TextField()
    value = Numeric(null=True)
    high = Numeric(null=True)
    unit = models.CharField(max_length=40)
    about = models.TextField(blank=True)
    brief_version = models.ForeignKey(
        "briefs.BriefVersion", models.PROTECT, null=True, db_constraint=False, db_index=False
    )
    span_start = models.PositiveIntegerField(null=True)
    span_end = models.PositiveIntegerField(null=True)
    entry = models.CharField(max_length=12, null=True)  # noqa: DJ001
    field = models.TextField(blank=True)
    formula = models.TextField(blank=True)
    inputs = ArrayField(models.CharField(max_length=20))
    name = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["run", "ref"], name="figure_once"),
            models.CheckConstraint(
                condition=(_ref_fits_origin(list(GLYPHS), r"(\.(low|high|[0-9]+))?") & Q(entry__isnull=False))
                | (_ref_fits_origin([o for o in Origin if o not in GLYPHS], "") & Q(entry=None)),
                name="figure_id_fits_origin",
            ),
            models.CheckConstraint(
                condition=Q(value__isnull=False) | Q(origin__in=["derived", "dangling"]),
                name="figure_has_a_value",
            ),
            models.CheckConstraint(
                condition=_only_with(Origin.STATED, Q(span_start__isnull=False) & ~Q(text="")),
                name="stated_figure_has_its_span",
            ),
            models.CheckConstraint(
                condition=_only_with(Origin.PLANNED, ~Q(field="")), name="planned_figure_has_its_field"
            ),
            models.CheckConstraint(
                condition=_only_with(Origin.DERIVED, ~Q(formula="") & ~Q(inputs=[])),
                name="derived_figure_has_its_formula",
            ),
            models.CheckConstraint(
                condition=_only_with(Origin.DANGLING, ~Q(name="")), name="dangling_figure_has_its_name"
            ),
            _in_same_run("figure_entry_key", ["entry", "origin"], "provenance_assumption", ["ref", "origin"]),
        )
        triggers = (
            unchangeable(),
            pgtrigger.Trigger(
                name="holds",
                when=pgtrigger.After,
                operation=pgtrigger.Insert,
                timing=pgtrigger.Deferred,
                func=FIGURE_HOLDS,
            ),
        )
