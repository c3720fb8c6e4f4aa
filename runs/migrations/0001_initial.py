import uuid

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
        ("branding", "0001_initial"),
        ("briefs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("run_id", models.UUIDField(primary_key=True, serialize=False)),
                ("organisation_id", models.UUIDField()),
                ("fence", models.UUIDField(null=True)),
                ("expires_at", models.DateTimeField()),
                ("drivers_lost", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="RateReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("worker", models.UUIDField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("pause_seconds", models.FloatField()),
                ("allowances", models.JSONField()),
                ("made_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("worker", "fingerprint"), name="one_rate_report")
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("format", models.CharField(max_length=30)),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("options", models.JSONField()),
                ("profile", models.JSONField()),
                ("prompts", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("waiting", "Waiting"),
                            ("done", "Done"),
                            ("partial", "Partial"),
                            ("failed", "Failed"),
                            ("stopped", "Stopped"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("question", models.TextField(blank=True)),
                ("asks_for", models.JSONField(default=list)),
                ("simulated", models.BooleanField(default=False)),
                ("model_written", models.BooleanField(db_default=False)),
                ("loaded_at", models.DateTimeField(null=True)),
                ("concluded", models.BooleanField(default=False)),
                ("sitting", models.PositiveIntegerField(default=1)),
                ("seconds", models.FloatField(default=0)),
                ("working_since", models.DateTimeField(null=True)),
                ("last_seq", models.PositiveIntegerField(default=0)),
                ("limit_usd", models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                (
                    "brief_version",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="briefs.briefversion",
                    ),
                ),
                (
                    "client",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="accounts.client",
                    ),
                ),
                (
                    "guidance",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="branding.guidance",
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
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["organisation", "-created_at"], name="runs_run_organis_73b48a_idx"),
                    models.Index(fields=["organisation", "status", "-created_at"], name="runs_by_status"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("idempotency_key", ""), _negated=True),
                        fields=("organisation", "idempotency_key"),
                        name="start_once",
                    ),
                    accounts.constraints.TenantPolicy(client_column="client_id", name="runs_run_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="runs_run_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "brief_version_id"],
                        name="runs_run_brief_version_key",
                        to_columns=["organisation_id", "id"],
                        to_table="briefs_briefversion",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "guidance_id"],
                        name="runs_run_guidance_key",
                        to_columns=["organisation_id", "id"],
                        to_table="branding_guidance",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("question", "Question"),
                            ("fact", "Fact"),
                            ("direction", "Direction"),
                            ("follow_up", "Follow Up"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("source", models.TextField(blank=True)),
                ("seat", models.CharField(blank=True, max_length=40)),
                ("invitation", models.CharField(blank=True, max_length=100)),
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("kind", "fact"), ("source", ""), _negated=True),
                        name="remark_of_fact_has_a_source",
                    ),
                    accounts.constraints.TenantPolicy(name="runs_remark_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="runs_remark_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("time", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("kind", models.CharField(max_length=20)),
                ("data", models.JSONField()),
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
                    models.UniqueConstraint(fields=("run", "seq"), name="event_once"),
                    accounts.constraints.TenantPolicy(name="runs_event_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="runs_event_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sitting", models.PositiveIntegerField()),
                ("step", models.CharField(max_length=100)),
                ("request_hash", models.CharField(max_length=64)),
                ("vendor", models.CharField(max_length=20)),
                ("model", models.CharField(max_length=200)),
                ("sent_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("sent", "Sent"),
                            ("answered", "Answered"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("interrupted", "Interrupted"),
                        ],
                        default="sent",
                        max_length=12,
                    ),
                ),
                ("reply", models.TextField(blank=True)),
                ("sources", models.JSONField(default=list)),
                ("stop", models.CharField(blank=True, max_length=10)),
                ("error", models.TextField(blank=True)),
                ("input_tokens", models.PositiveIntegerField()),
                ("cache_read_tokens", models.PositiveIntegerField()),
                ("cache_write_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                ("searches", models.PositiveIntegerField(default=0)),
                ("estimated", models.BooleanField()),
                ("seconds", models.FloatField(default=0)),
                ("cost_usd", models.DecimalField(decimal_places=10, max_digits=16, null=True)),
                ("reserved_usd", models.DecimalField(db_default=0, decimal_places=10, max_digits=16)),
                ("counted_usd", models.DecimalField(db_default=0, decimal_places=10, max_digits=16)),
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "indexes": [
                    models.Index(
                        condition=models.Q(("outcome", "sent")),
                        fields=["organisation"],
                        name="calls_in_flight",
                    )
                ],
                "constraints": [
                    accounts.constraints.TenantPolicy(name="runs_call_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="runs_call_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("input_hash", models.CharField(max_length=64)),
                ("output", models.TextField()),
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
                    models.UniqueConstraint(fields=("run", "key", "input_hash"), name="step_once"),
                    accounts.constraints.TenantPolicy(name="runs_step_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="runs_step_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="remark",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="b390165b8ab7bb75b310c21e1ad939de098656e5",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_d1bab",
                    table="runs_remark",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="34be39f04a4da6379bacf9f670d56fec205d596c",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_3a1b1",
                    table="runs_event",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="step",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="2f59cdeaea0e112f19799501207cc939f409796f",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_a4e5f",
                    table="runs_step",
                    when="BEFORE",
                ),
            ),
        ),
    ]
