import django.db.models.deletion
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

import accounts.constraints
import accounts.tenant_model


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("accounts", "__first__"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(max_length=8)),
                ("source", models.CharField(max_length=8)),
                ("quote", models.TextField(blank=True)),
                ("span_start", models.PositiveIntegerField(null=True)),
                ("span_end", models.PositiveIntegerField(null=True)),
                ("kind", models.CharField(max_length=20)),
                ("raised_by", models.CharField(max_length=40)),
                ("text", models.JSONField()),
                ("basis", models.JSONField()),
                ("evidence", models.JSONField()),
                ("verify_by", models.JSONField()),
                ("signatory", models.JSONField()),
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
                    models.UniqueConstraint(fields=("run", "ref"), name="claim_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("quote__regex", "\\S"), ("source", "stated")),
                            models.Q(
                                ("basis__has_key", "segments"),
                                ("basis__segments__0__isnull", False),
                                ("basis__segments__0__regex", "\\S"),
                                ("source", "inferred"),
                            ),
                            _connector="OR",
                        ),
                        name="claim_is_stated_or_has_a_basis",
                    ),
                    accounts.constraints.TenantPolicy(name="departments_claim_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_claim_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("agent", models.CharField(max_length=40)),
                ("work_digest", models.CharField(max_length=64)),
                ("reruns", models.PositiveSmallIntegerField()),
                ("place", models.PositiveIntegerField()),
                ("text", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="runs.run"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    accounts.constraints.TenantPolicy(name="departments_correction_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_correction_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("point", models.CharField(max_length=8)),
                ("keeps_wording", models.BooleanField()),
                ("reason", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                "constraints": [
                    models.UniqueConstraint(fields=("run", "point"), name="decision_once"),
                    models.CheckConstraint(
                        condition=models.Q(("reason__regex", "\\S")), name="decision_has_a_reason"
                    ),
                    accounts.constraints.TenantPolicy(name="departments_decision_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_decision_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rerun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("department", models.CharField(max_length=10)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="runs.run"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    accounts.constraints.TenantPolicy(name="departments_rerun_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_rerun_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("take", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("by", models.CharField(max_length=40)),
                ("target", models.CharField(max_length=40)),
                ("granted", models.BooleanField()),
                ("reason", models.TextField()),
                ("findings", models.JSONField()),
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
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="runs.run"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("granted", True), ("kind", "reject")),
                        fields=("run", "take", "target"),
                        name="one_retry_each",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("granted", True), ("kind", "bounce")),
                        fields=("run", "take"),
                        name="one_bounce",
                    ),
                    accounts.constraints.TenantPolicy(name="departments_review_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_review_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Clearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("evidence", models.TextField()),
                ("wording", models.TextField(blank=True)),
                ("expires_on", models.DateField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clearances",
                        to="departments.claim",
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
                "ordering": ("pk",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("evidence__regex", "\\S")), name="clearance_has_evidence"
                    ),
                    accounts.constraints.TenantPolicy(name="departments_clearance_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "claim_id"],
                        name="departments_clearance_claim_key",
                        to_columns=["organisation_id", "id"],
                        to_table="departments_claim",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Language",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("banned", models.JSONField()),
                ("substitutes", models.JSONField()),
                ("by", models.CharField(max_length=40)),
                (
                    "claim",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="language",
                        to="departments.claim",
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
                "ordering": ("pk",),
                "constraints": [
                    accounts.constraints.TenantPolicy(name="departments_language_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "claim_id"],
                        name="departments_language_claim_key",
                        to_columns=["organisation_id", "id"],
                        to_table="departments_claim",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Artifact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("agent", models.CharField(max_length=40)),
                ("version", models.PositiveSmallIntegerField()),
                ("work", models.TextField()),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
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
                (
                    "after",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="departments.review",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "agent", "version"), name="artifact_version_once"),
                    accounts.constraints.TenantPolicy(name="departments_artifact_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="departments_artifact_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "after_id"],
                        name="departments_artifact_after_key",
                        to_columns=["organisation_id", "id"],
                        to_table="departments_review",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="claim",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="8c8e39b10760014ba4729c92e9bbf3ace6c764a8",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_722c9",
                    table="departments_claim",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="claim",
            trigger=pgtrigger.compiler.Trigger(
                name="holds",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF NEW.source = 'stated' AND NOT EXISTS (\n        SELECT FROM runs_run run JOIN briefs_briefversion brief ON brief.id = run.brief_version_id\n        WHERE run.id = NEW.run_id\n          AND substr(brief.text, NEW.span_start + 1, NEW.span_end - NEW.span_start) = NEW.quote\n    ) THEN\n        RAISE check_violation USING MESSAGE = 'a stated claim must be the text of its span in the brief';\n    END IF;\n    RETURN NEW;\n",
                    hash="c1c04c153c1b6e1e8136de5503972215d0f2bd85",
                    operation="INSERT",
                    pgid="pgtrigger_holds_42139",
                    table="departments_claim",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="clearance",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="5efa0b2a90edf7adf250e02cb38decc18786735a",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_45c09",
                    table="departments_clearance",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="correction",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="8945988bfc216bc6d92a9f807b013219757d4f41",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_b173e",
                    table="departments_correction",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="decision",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="27f651d10670a1a3dbd7fafe6ef148abfee8e9a8",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_bd867",
                    table="departments_decision",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="language",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="ceb210abf353a6742a2dd17bbe19c8acde7b25c0",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_2441e",
                    table="departments_language",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="rerun",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="84acbec992e7c6b66420613684c3a71ced9d3c08",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_08cb8",
                    table="departments_rerun",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="review",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="7fcc5d9b43e509900f15a3b9fdbb07c99b976151",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_1e373",
                    table="departments_review",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="artifact",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="b9536f7f688cc3db32cd5602de2bd79d86a215bc",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_80902",
                    table="departments_artifact",
                    when="BEFORE",
                ),
            ),
        ),
    ]
