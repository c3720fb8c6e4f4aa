import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models

import accounts.constraints
import accounts.tenant_model


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("round", models.PositiveSmallIntegerField()),
                ("stage", models.CharField(max_length=100)),
                ("stage_note", models.TextField(blank=True)),
                ("seat", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=254)),
                ("absence", models.TextField(blank=True)),
                ("position", models.JSONField(null=True)),
                ("reasoning", models.JSONField(null=True)),
                ("challenge", models.JSONField(null=True)),
                ("notes", models.JSONField(default=list)),
                ("confidence", models.PositiveSmallIntegerField(null=True)),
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
                    models.OneToOneField(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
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
                "constraints": [
                    models.UniqueConstraint(fields=("run", "key"), name="turn_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("absence", ""), ("position__isnull", False)),
                            models.Q(models.Q(("absence", ""), _negated=True), ("position__isnull", True)),
                            _connector="OR",
                        ),
                        name="turn_is_spoken_or_absent",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("confidence__lte", 100)), name="turn_confidence_in_range"
                    ),
                    accounts.constraints.TenantPolicy(name="debates_turn_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="debates_turn_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "remark_id"],
                        name="debates_turn_remark_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_remark",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("severity", models.CharField(max_length=10)),
                ("text", models.JSONField()),
                ("missed_by", models.CharField(max_length=40)),
                ("entries", models.JSONField()),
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
                    accounts.constraints.TenantPolicy(name="debates_flag_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="debates_flag_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=40)),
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
                    "turn",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to="debates.turn",
                    ),
                ),
            ],
            options={
                "constraints": [
                    accounts.constraints.TenantPolicy(name="debates_challenge_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "turn_id"],
                        name="debates_challenge_turn_key",
                        to_columns=["organisation_id", "id"],
                        to_table="debates_turn",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="flag",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="dcb9066533e09464bd3a030fd9d2dd1a598f6308",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_22239",
                    table="debates_flag",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="turn",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="029d76cbf61d22add9f88b2392a39decc5688ae7",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_71804",
                    table="debates_turn",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="challenge",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="c1372a07bd7fd27b448e0f6758b38ec977b0cbec",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_6e3bf",
                    table="debates_challenge",
                    when="BEFORE",
                ),
            ),
        ),
    ]
