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
    ]

    operations = [
        migrations.CreateModel(
            name="Brief",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("title", models.CharField(max_length=200)),
                ("from_client", models.BooleanField(db_default=False)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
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
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["organisation", "-created_at"], name="briefs_brie_organis_7e4cbe_idx"
                    )
                ],
                "constraints": [
                    accounts.constraints.TenantPolicy(client_column="client_id", name="briefs_brief_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="briefs_brief_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="BriefVersion",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("prose_length", models.PositiveIntegerField()),
                ("settled", models.JSONField(default=dict)),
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
                    "brief",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="briefs.brief",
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
                    models.UniqueConstraint(fields=("brief", "number"), name="brief_version_once"),
                    accounts.constraints.TenantPolicy(
                        client_column="(SELECT client_id FROM briefs_brief WHERE briefs_brief.id = brief_id)",
                        name="briefs_briefversion_tenant",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "brief_id"],
                        name="briefs_briefversion_brief_key",
                        to_columns=["organisation_id", "id"],
                        to_table="briefs_brief",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="briefversion",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="7d6cb5c670a5c4c004bd869f2b8fde407053b3e2",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_7f9c1",
                    table="briefs_briefversion",
                    when="BEFORE",
                ),
            ),
        ),
    ]
