import uuid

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
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Publication",
            fields=[
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("version", models.CharField(max_length=64)),
                ("name", models.TextField()),
                ("snapshot", models.TextField()),
                ("good_until", models.DateField(null=True)),
                ("outdated_at", models.DateTimeField(null=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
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
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("withdrawn_at", None)), fields=("run",), name="published_once"
                    ),
                    accounts.constraints.TenantPolicy(
                        client_column="client_id", name="portal_publication_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="portal_publication_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="portal_publication_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("sitting", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("answer", models.TextField(blank=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("run", "sitting"), name="question_passed_on_once"),
                    accounts.constraints.TenantPolicy(
                        client_column="client_id", name="portal_question_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="portal_question_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="portal_question_run_key",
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
                (
                    "outcome",
                    models.CharField(
                        choices=[("approved", "Approved"), ("changes", "Changes requested")], max_length=10
                    ),
                ),
                ("text", models.TextField(blank=True)),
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
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
                    "publication",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to="portal.publication",
                    ),
                ),
            ],
            options={
                "constraints": [
                    accounts.constraints.TenantPolicy(
                        client_column="client_id", name="portal_decision_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="portal_decision_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "publication_id"],
                        name="portal_decision_publication_key",
                        to_columns=["organisation_id", "id"],
                        to_table="portal_publication",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("ref", models.CharField(max_length=20)),
                ("statement", models.TextField()),
                ("assumed", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("value", provenance.models.Numeric(decimal_places=100, max_digits=1000)),
                ("unit", models.CharField(max_length=40)),
                ("source", models.TextField(blank=True)),
                ("adopted_at", models.DateTimeField(null=True)),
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
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
                    "publication",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="portal.publication",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    accounts.constraints.TenantPolicy(
                        client_column="client_id", name="portal_confirmation_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="portal_confirmation_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "publication_id"],
                        name="portal_confirmation_publication_key",
                        to_columns=["organisation_id", "id"],
                        to_table="portal_publication",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("from_agency", models.BooleanField()),
                ("text", models.TextField()),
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
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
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
                    "publication",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="portal.publication",
                    ),
                ),
            ],
            options={
                "constraints": [
                    accounts.constraints.TenantPolicy(
                        client_column="client_id", name="portal_comment_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="portal_comment_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "publication_id"],
                        name="portal_comment_publication_key",
                        to_columns=["organisation_id", "id"],
                        to_table="portal_publication",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.TextField(blank=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                ("opens", models.PositiveIntegerField(default=0)),
                ("opened_at", models.DateTimeField(null=True)),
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
                    "publication",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="portal.publication",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    accounts.constraints.TenantPolicy(name="portal_sharelink_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "publication_id"],
                        name="portal_sharelink_publication_key",
                        to_columns=["organisation_id", "id"],
                        to_table="portal_publication",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="decision",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="ee4c3570fcfc23b5c595a3db13812d65cc40fe79",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_7fc55",
                    table="portal_decision",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="comment",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="8c5afb310c27fb732ff428c9e065bcac2f7c254a",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_2f18e",
                    table="portal_comment",
                    when="BEFORE",
                ),
            ),
        ),
    ]
