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
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=300)),
                ("path", models.TextField()),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("mailed_at", models.DateTimeField(null=True)),
                ("read_at", models.DateTimeField(null=True)),
                ("for_client", models.UUIDField(null=True)),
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
                    "member",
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
                "indexes": [
                    models.Index(
                        condition=models.Q(("read_at", None)), fields=["member"], name="unread_messages"
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("path__regex", "^/($|[^/\\\\])")), name="message_leads_inside"
                    ),
                    accounts.constraints.TenantPolicy(
                        client_column="for_client", name="inbox_message_tenant"
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "member_id"],
                        name="inbox_message_member_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_member",
                    ),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "client_id"],
                        name="inbox_message_client_key",
                        to_columns=["organisation_id", "id"],
                        to_table="accounts_client",
                    ),
                ],
            },
        ),
    ]
