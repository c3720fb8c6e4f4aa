import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.db.models.deletion
from django.db import migrations, models

import accounts.constraints
import accounts.tenant_model


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("briefs", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("standing", models.CharField(blank=True, max_length=20)),
                ("to_review", models.JSONField(default=list)),
                ("gravity", models.PositiveSmallIntegerField(null=True)),
                ("doubts", models.JSONField(null=True)),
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
                    models.OneToOneField(
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="runs.run"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("gravity__isnull", False)),
                        fields=["organisation", "gravity", "-started_at"],
                        name="digests_to_review",
                    ),
                    models.Index(
                        condition=models.Q(("doubts__isnull", False)),
                        fields=["organisation", "-started_at"],
                        name="digests_in_doubt",
                    ),
                ],
                "constraints": [
                    accounts.constraints.TenantPolicy(name="dashboard_digest_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="dashboard_digest_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Searchable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("text", models.TextField()),
                ("sections", models.JSONField(default=list)),
                ("heading_words", django.contrib.postgres.search.SearchVectorField()),
                ("words", django.contrib.postgres.search.SearchVectorField()),
                (
                    "brief",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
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
                (
                    "run",
                    models.OneToOneField(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    django.contrib.postgres.indexes.GinIndex(fields=["words"], name="searchable_words")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("run", None)), fields=("brief",), name="brief_is_searchable_once"
                    ),
                    accounts.constraints.TenantPolicy(name="dashboard_searchable_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "brief_id"],
                        name="dashboard_searchable_brief_key",
                        to_columns=["organisation_id", "id"],
                        to_table="briefs_brief",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="dashboard_searchable_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
    ]
