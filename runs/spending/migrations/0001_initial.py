from decimal import Decimal

import django.db.models.deletion
import django.db.models.functions.datetime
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
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("model", models.CharField(max_length=230)),
                ("simulated", models.BooleanField()),
                ("calls", models.PositiveIntegerField()),
                ("unpriced_calls", models.PositiveIntegerField()),
                ("input_tokens", models.PositiveBigIntegerField()),
                ("output_tokens", models.PositiveBigIntegerField()),
                ("cost_usd", models.DecimalField(decimal_places=10, max_digits=16)),
                ("counted_usd", models.DecimalField(decimal_places=10, max_digits=16)),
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
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["organisation", "month"], name="spending_ta_organis_fa93a8_idx"),
                    models.Index(
                        fields=["organisation", "model", "simulated"], name="spending_ta_organis_32f9fd_idx"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("run", "month", "model"), name="tally_once"),
                    accounts.constraints.TenantPolicy(name="spending_tally_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="spending_tally_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Terms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("run_limit_usd", models.DecimalField(decimal_places=2, default=Decimal(10), max_digits=9)),
                (
                    "month_limit_usd",
                    models.DecimalField(decimal_places=2, default=Decimal(500), max_digits=9),
                ),
                ("models_by_role", models.JSONField(default=dict)),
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
                    models.UniqueConstraint(fields=("organisation",), name="terms_once"),
                    accounts.constraints.TenantPolicy(name="spending_terms_tenant"),
                ],
            },
        ),
        migrations.CreateModel(
            name="VendorKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("vendor", models.CharField(max_length=20)),
                ("sealed", models.BinaryField()),
                ("ends_with", models.CharField(max_length=4)),
                ("saved_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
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
                    models.UniqueConstraint(fields=("organisation", "vendor"), name="vendor_key_once"),
                    accounts.constraints.TenantPolicy(name="spending_vendorkey_tenant"),
                ],
            },
        ),
    ]
