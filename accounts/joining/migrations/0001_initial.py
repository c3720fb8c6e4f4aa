import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models

import accounts.constraints
import accounts.tenant_model


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("email", models.EmailField(max_length=254)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("admin", "Admin"),
                            ("member", "Member"),
                            ("viewer", "Viewer"),
                            ("client", "Client"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "only_clients",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), null=True, size=None
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("expires_at", models.DateTimeField()),
                ("accepted_at", models.DateTimeField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "client",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.client",
                    ),
                ),
                (
                    "inviter",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.member",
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
                            models.Q(("client__isnull", False), ("only_clients", None), ("role", "client")),
                            models.Q(models.Q(("role", "client"), _negated=True), ("client", None)),
                            _connector="OR",
                        ),
                        name="invited_client_names_its_client",
                    ),
                    accounts.constraints.TenantPolicy(name="joining_invitation_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="joining_invitation_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "inviter_id"],
                        name="joining_invitation_inviter_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_member",
                    ),
                ],
            },
        ),
    ]
