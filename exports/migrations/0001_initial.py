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
            name="Deliverable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("document", models.TextField()),
                ("result", models.TextField()),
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
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="runs.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    accounts.constraints.TenantPolicy(name="exports_deliverable_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="exports_deliverable_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("values", models.JSONField()),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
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
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "name"), name="scenario_name_once"),
                    accounts.constraints.TenantPolicy(name="exports_scenario_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="exports_scenario_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("section", models.TextField()),
                ("before", models.TextField()),
                ("after", models.TextField()),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deliverable",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="exports.deliverable",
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
                "ordering": ("number",),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "number"), name="revision_once"),
                    accounts.constraints.TenantPolicy(name="exports_revision_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="exports_revision_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "deliverable_id"],
                        name="exports_revision_deliverable_key",
                        to_columns=["organisation_id", "id"],
                        to_table="exports_deliverable",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="deliverable",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="134e86896baa3c2779d675e45ce8678235132dc7",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_7a83c",
                    table="exports_deliverable",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="revision",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="f93f3b5cb23e8c86c6abab58cb86be4d93528f73",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_a1a0a",
                    table="exports_revision",
                    when="BEFORE",
                ),
            ),
        ),
    ]
