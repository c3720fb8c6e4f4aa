import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

import accounts.constraints
import accounts.tenant_model
import provenance.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("accounts", "__first__"),
        ("briefs", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Assumption",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(max_length=12)),
                ("origin", models.CharField(max_length=10)),
                ("value", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("low", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("high", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("unit", models.CharField(max_length=40)),
                ("confidence", models.PositiveSmallIntegerField()),
                ("statement", models.JSONField()),
                ("basis", models.JSONField()),
                ("if_wrong", models.JSONField()),
                ("validate_by", models.JSONField()),
                ("turn", models.CharField(max_length=100, null=True)),
                ("supersedes", models.CharField(max_length=12, null=True)),
                ("unsourced", models.BooleanField()),
                (
                    "organisation",
                    models.ForeignKey(
                        db_default=accounts.tenant_model.CurrentOrganisation(),
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "remark",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="runs.remark",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Figure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(max_length=20)),
                ("origin", models.CharField(max_length=10)),
                ("text", models.TextField()),
                ("value", provenance.models.Numeric(decimal_places=100, max_digits=1000, null=True)),
                ("high", provenance.models.Numeric(decimal_places=100, max_digits=1000, null=True)),
                ("unit", models.CharField(max_length=40)),
                ("about", models.TextField(blank=True)),
                ("span_start", models.PositiveIntegerField(null=True)),
                ("span_end", models.PositiveIntegerField(null=True)),
                ("entry", models.CharField(max_length=12, null=True)),
                ("field", models.TextField(blank=True)),
                ("formula", models.TextField(blank=True)),
                (
                    "inputs",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=20), size=None
                    ),
                ),
                ("name", models.TextField(blank=True)),
                (
                    "brief_version",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="briefs.briefversion",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        db_default=accounts.tenant_model.CurrentOrganisation(),
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "ref"), name="figure_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                models.Q(
                                    models.Q(
                                        ("origin", "supplied"),
                                        ("ref__regex", "^F[1-9][0-9]*(\\.(low|high|[0-9]+))?$"),
                                    ),
                                    models.Q(
                                        ("origin", "grounded"),
                                        ("ref__regex", "^A[1-9][0-9]*(\\.(low|high|[0-9]+))?$"),
                                    ),
                                    models.Q(
                                        ("origin", "debated"),
                                        ("ref__regex", "^D[1-9][0-9]*(\\.(low|high|[0-9]+))?$"),
                                    ),
                                    models.Q(
                                        ("origin", "synthesis"),
                                        ("ref__regex", "^S[1-9][0-9]*(\\.(low|high|[0-9]+))?$"),
                                    ),
                                    _connector="OR",
                                ),
                                ("entry__isnull", False),
                            ),
                            models.Q(
                                models.Q(
                                    models.Q(("origin", "stated"), ("ref__regex", "^B[1-9][0-9]*$")),
                                    models.Q(("origin", "planned"), ("ref__regex", "^P[1-9][0-9]*$")),
                                    models.Q(("origin", "derived"), ("ref__regex", "^C[1-9][0-9]*$")),
                                    models.Q(("origin", "dangling"), ("ref__regex", "^X[1-9][0-9]*$")),
                                    _connector="OR",
                                ),
                                ("entry", None),
                            ),
                            _connector="OR",
                        ),
                        name="figure_id_fits_origin",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("value__isnull", False), ("origin__in", ["derived", "dangling"]), _connector="OR"
                        ),
                        name="figure_has_a_value",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                models.Q(
                                    ("span_start__isnull", False), models.Q(("text", ""), _negated=True)
                                ),
                                ("origin", "stated"),
                            ),
                            models.Q(
                                models.Q(("origin", "stated"), _negated=True),
                                models.Q(
                                    ("span_start__isnull", False),
                                    models.Q(("text", ""), _negated=True),
                                    _negated=True,
                                ),
                            ),
                            _connector="OR",
                        ),
                        name="stated_figure_has_its_span",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(models.Q(("field", ""), _negated=True), ("origin", "planned")),
                            models.Q(models.Q(("origin", "planned"), _negated=True), ("field", "")),
                            _connector="OR",
                        ),
                        name="planned_figure_has_its_field",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                models.Q(
                                    models.Q(("formula", ""), _negated=True),
                                    models.Q(("inputs", []), _negated=True),
                                ),
                                ("origin", "derived"),
                            ),
                            models.Q(
                                models.Q(("origin", "derived"), _negated=True),
                                models.Q(
                                    models.Q(("formula", ""), _negated=True),
                                    models.Q(("inputs", []), _negated=True),
                                    _negated=True,
                                ),
                            ),
                            _connector="OR",
                        ),
                        name="derived_figure_has_its_formula",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(models.Q(("name", ""), _negated=True), ("origin", "dangling")),
                            models.Q(models.Q(("origin", "dangling"), _negated=True), ("name", "")),
                            _connector="OR",
                        ),
                        name="dangling_figure_has_its_name",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id", "entry", "origin"],
                        name="figure_entry_key",
                        to_columns=["organisation_id", "run_id", "ref", "origin"],
                        to_table="provenance_assumption",
                    ),
                    accounts.constraints.TenantPolicy(name="provenance_figure_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="provenance_figure_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "brief_version_id"],
                        name="provenance_figure_brief_version_key",
                        to_columns=["organisation_id", "id"],
                        to_table="briefs_briefversion",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("rate", "Rate"), ("confirmed", "Confirmed"), ("refuted", "Refuted")],
                        max_length=10,
                    ),
                ),
                ("statement", models.TextField()),
                ("value", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("unit", models.CharField(max_length=40)),
                ("source", models.TextField()),
                ("recorded_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("retired_at", models.DateTimeField(null=True)),
                (
                    "assumption",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="provenance.assumption",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "client",
                    models.ForeignKey(
                        db_constraint=False, on_delete=django.db.models.deletion.PROTECT, to="accounts.client"
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        db_default=accounts.tenant_model.CurrentOrganisation(),
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("source", ""), _negated=True),
                            models.Q(("statement", ""), _negated=True),
                        ),
                        name="fact_has_a_source",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("assumption", None), ("kind", "rate")),
                            models.Q(
                                models.Q(("kind", "rate"), _negated=True), ("assumption__isnull", False)
                            ),
                            _connector="OR",
                        ),
                        name="finding_has_its_entry",
                    ),
                    accounts.constraints.TenantPolicy(name="provenance_fact_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="provenance_fact_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "assumption_id"],
                        name="provenance_fact_assumption_key",
                        to_columns=["organisation_id", "id"],
                        to_table="provenance_assumption",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="assumption",
            name="fact",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="provenance.fact",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="fact",
            trigger=pgtrigger.compiler.Trigger(
                name="only_retired",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id") OR OLD."organisation_id" IS DISTINCT FROM (NEW."organisation_id") OR OLD."client_id" IS DISTINCT FROM (NEW."client_id") OR OLD."kind" IS DISTINCT FROM (NEW."kind") OR OLD."assumption_id" IS DISTINCT FROM (NEW."assumption_id") OR OLD."statement" IS DISTINCT FROM (NEW."statement") OR OLD."value" IS DISTINCT FROM (NEW."value") OR OLD."unit" IS DISTINCT FROM (NEW."unit") OR OLD."source" IS DISTINCT FROM (NEW."source") OR OLD."author_id" IS DISTINCT FROM (NEW."author_id") OR OLD."recorded_at" IS DISTINCT FROM (NEW."recorded_at"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="315035b18ae3777078fdee5a5a56634387dbe1c8",
                    operation="UPDATE",
                    pgid="pgtrigger_only_retired_2802e",
                    table="provenance_fact",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=models.UniqueConstraint(fields=("run", "ref"), name="entry_once"),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("origin", "supplied"), ("ref__regex", "^F[1-9][0-9]*$")),
                    models.Q(("origin", "grounded"), ("ref__regex", "^A[1-9][0-9]*$")),
                    models.Q(("origin", "debated"), ("ref__regex", "^D[1-9][0-9]*$")),
                    models.Q(("origin", "synthesis"), ("ref__regex", "^S[1-9][0-9]*$")),
                    _connector="OR",
                ),
                name="entry_id_fits_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(models.Q(("turn__isnull", False)), ("origin", "debated")),
                    models.Q(
                        models.Q(("origin", "debated"), _negated=True),
                        models.Q(("turn__isnull", False), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="debated_entry_has_its_turn",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        models.Q(("fact__isnull", False), ("remark__isnull", False), _connector="OR"),
                        ("origin", "supplied"),
                    ),
                    models.Q(
                        models.Q(("origin", "supplied"), _negated=True),
                        models.Q(
                            ("fact__isnull", False), ("remark__isnull", False), _connector="OR", _negated=True
                        ),
                    ),
                    _connector="OR",
                ),
                name="supplied_entry_has_its_fact",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("confidence__lte", 100),
                    ("high__gte", models.F("value")),
                    ("low__lte", models.F("value")),
                ),
                name="entry_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id", "supersedes"],
                name="entry_supersedes_key",
                to_columns=["organisation_id", "run_id", "ref"],
                to_table="provenance_assumption",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id", "turn"],
                name="entry_turn_key",
                to_columns=["organisation_id", "run_id", "key"],
                to_table="debates_turn",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.TenantPolicy(name="provenance_assumption_tenant"),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id"],
                name="provenance_assumption_run_key",
                to_columns=["organisation_id", "id"],
                to_table="runs_run",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "fact_id"],
                name="provenance_assumption_fact_key",
                to_columns=["organisation_id", "id"],
                to_table="provenance_fact",
            ),
        ),
        migrations.AddConstraint(
            model_name="assumption",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "remark_id"],
                name="provenance_assumption_remark_key",
                to_columns=["organisation_id", "id"],
                to_table="runs_remark",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="assumption",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="9992b595948fee5c03ced2212690925f2ed1e610",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_5e332",
                    table="provenance_assumption",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="figure",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="ae81df0992a287ad62afd9a11befdd4df085e02a",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_c071d",
                    table="provenance_figure",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="figure",
            trigger=pgtrigger.compiler.Trigger(
                name="holds",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF NEW.origin = 'stated' AND NOT EXISTS (\n        SELECT FROM runs_run run JOIN briefs_briefversion brief ON brief.id = run.brief_version_id\n        WHERE run.id = NEW.run_id AND brief.id = NEW.brief_version_id\n          AND substr(brief.text, NEW.span_start + 1, NEW.span_end - NEW.span_start) = NEW.text\n    ) THEN\n        RAISE check_violation USING MESSAGE = 'a stated figure must be the text of its span in the brief';\n    END IF;\n    IF NEW.entry IS NOT NULL AND EXISTS (\n        SELECT FROM provenance_assumption entry WHERE entry.run_id = NEW.run_id AND entry.ref = NEW.entry\n          AND (NEW.ref, NEW.value, NEW.unit) NOT IN (\n            (entry.ref, entry.value, entry.unit),\n            (entry.ref || '.low', entry.low, entry.unit),\n            (entry.ref || '.high', entry.high, entry.unit)\n          ) AND NEW.ref !~ ('^' || entry.ref || '[.][0-9]+$')\n    ) THEN\n        RAISE check_violation USING MESSAGE = 'an inferred figure must have the id and value of its entry';\n    END IF;\n    IF EXISTS (\n        SELECT FROM unnest(NEW.inputs) AS input WHERE NOT EXISTS (\n            SELECT FROM provenance_figure known WHERE known.run_id = NEW.run_id AND known.ref = input\n              AND known.id < NEW.id AND known.origin <> 'dangling'\n        )\n    ) THEN\n        RAISE check_violation USING MESSAGE = 'a derived figure must read earlier figures of its run';\n    END IF;\n    IF NEW.origin = 'derived' AND (\n        regexp_replace(NEW.formula, '[A-Z][0-9]+(?:[.](?:low|high|[0-9]+))?', '', 'g') ~ '[0-9]' OR NOT NEW.inputs @> ARRAY(\n            SELECT id[1] FROM regexp_matches(NEW.formula, '([A-Z][0-9]+(?:[.](?:low|high|[0-9]+))?)', 'g') AS id\n        )::varchar[]\n    ) THEN\n        RAISE check_violation USING MESSAGE = 'a formula holds its inputs, and no number of its own';\n    END IF;\n    IF NEW.origin <> 'derived' AND NEW.text ~ '^([A-Z][A-Z][A-Z] )?[0-9][0-9,.]*[kM]?$'\n        AND btrim(regexp_replace(NEW.text, '[^0-9]', '', 'g'), '0')\n            <> btrim(regexp_replace(NEW.value::text, '[^0-9]', '', 'g'), '0')\n    THEN\n        RAISE check_violation USING MESSAGE = 'a figure must have the digits that its text shows';\n    END IF;\n    RETURN NULL;\n",
                    hash="0edec610f9da127af2706942a869275cda8ee0f9",
                    operation="INSERT",
                    pgid="pgtrigger_holds_ddb4d",
                    table="provenance_figure",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
    ]
