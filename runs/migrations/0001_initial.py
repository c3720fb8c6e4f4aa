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
        ("briefs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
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
                ("sitting", models.PositiveIntegerField(default=1)),
                ("seconds", models.FloatField(default=0)),
                ("working_since", models.DateTimeField(null=True)),
                ("last_seq", models.PositiveIntegerField(default=0)),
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
                ("stop", models.CharField(blank=True, max_length=10)),
                ("error", models.TextField(blank=True)),
                ("input_tokens", models.PositiveIntegerField()),
                ("cache_read_tokens", models.PositiveIntegerField()),
                ("cache_write_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                ("estimated", models.BooleanField()),
                ("seconds", models.FloatField(default=0)),
                ("cost_usd", models.DecimalField(decimal_places=10, max_digits=16, null=True)),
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
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["organisation", "-created_at"], name="runs_run_organis_73b48a_idx"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key", ""), _negated=True),
                fields=("organisation", "idempotency_key"),
                name="start_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=accounts.constraints.TenantPolicy(client_column="client_id", name="runs_run_tenant"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "client_id"],
                name="runs_run_client_key",
                to_columns=["organisation_id", "id"],
                to_table="accounts_client",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "brief_version_id"],
                name="runs_run_brief_version_key",
                to_columns=["organisation_id", "id"],
                to_table="briefs_briefversion",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("run", "seq"), name="event_once"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=accounts.constraints.TenantPolicy(name="runs_event_tenant"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id"],
                name="runs_event_run_key",
                to_columns=["organisation_id", "id"],
                to_table="runs_run",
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
        migrations.AddConstraint(
            model_name="call",
            constraint=accounts.constraints.TenantPolicy(name="runs_call_tenant"),
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id"],
                name="runs_call_run_key",
                to_columns=["organisation_id", "id"],
                to_table="runs_run",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("run", "key", "input_hash"), name="step_once"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=accounts.constraints.TenantPolicy(name="runs_step_tenant"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=accounts.constraints.CompositeKey(
                columns=["organisation_id", "run_id"],
                name="runs_step_run_key",
                to_columns=["organisation_id", "id"],
                to_table="runs_run",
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
