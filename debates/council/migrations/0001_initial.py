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
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=13)),
                ("proposal", models.CharField(blank=True, max_length=10)),
                ("gate_verdict", models.CharField(max_length=4, null=True)),
                ("currency", models.CharField(max_length=3)),
                ("cpa_ceiling", models.DecimalField(decimal_places=9, max_digits=27, null=True)),
                ("mer_floor", models.DecimalField(decimal_places=9, max_digits=27, null=True)),
                ("kill_on", models.DateField(null=True)),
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
                "constraints": [
                    accounts.constraints.CompositeKey(
                        columns=["run_id", "proposal", "gate_verdict"],
                        name="ruling_rests_on_its_gate",
                        to_columns=["run_id", "proposal", "verdict"],
                        to_table="council_gate",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("gate_verdict", None), ("proposal", ""), ("word", "NO-GO")),
                            models.Q(
                                ("gate_verdict__isnull", False),
                                models.Q(
                                    models.Q(("gate_verdict", "PASS"), ("word", "GO")),
                                    models.Q(("gate_verdict", "FIX"), ("word", "GO-WITH-FIXES")),
                                    _connector="OR",
                                ),
                            ),
                            _connector="OR",
                        ),
                        name="ruling_obeys_its_gate",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("cpa_ceiling", None),
                                ("kill_on", None),
                                ("mer_floor", None),
                                ("word", "NO-GO"),
                            ),
                            models.Q(
                                models.Q(("word", "NO-GO"), _negated=True),
                                ("cpa_ceiling__isnull", False),
                                ("kill_on__isnull", False),
                                ("mer_floor__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="ruling_to_spend_has_kill_criteria",
                    ),
                    accounts.constraints.TenantPolicy(name="council_ruling_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="council_ruling_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Gate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("proposal", models.CharField(max_length=10)),
                ("permission", models.CharField(max_length=4)),
                ("claims", models.CharField(max_length=4)),
                ("offer", models.CharField(max_length=4)),
                ("audience", models.CharField(max_length=4)),
                ("platform", models.CharField(max_length=4)),
                ("rights", models.CharField(max_length=4)),
                (
                    "verdict",
                    models.GeneratedField(
                        db_persist=True,
                        expression=models.Case(
                            models.When(
                                models.Q(
                                    ("permission", "VETO"),
                                    ("claims", "VETO"),
                                    ("offer", "VETO"),
                                    ("audience", "VETO"),
                                    ("platform", "VETO"),
                                    ("rights", "VETO"),
                                    _connector="OR",
                                ),
                                then=models.Value("VETO"),
                            ),
                            models.When(
                                models.Q(
                                    ("permission", "FIX"),
                                    ("claims", "FIX"),
                                    ("offer", "FIX"),
                                    ("audience", "FIX"),
                                    ("platform", "FIX"),
                                    ("rights", "FIX"),
                                    _connector="OR",
                                ),
                                then=models.Value("FIX"),
                            ),
                            default=models.Value("PASS"),
                        ),
                        output_field=models.CharField(max_length=4),
                    ),
                ),
                ("faults", models.JSONField()),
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
                    models.UniqueConstraint(fields=("run", "proposal"), name="gate_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("audience__in", ("PASS", "FIX", "VETO")),
                            ("claims__in", ("PASS", "FIX", "VETO")),
                            ("offer__in", ("PASS", "FIX", "VETO")),
                            ("permission__in", ("PASS", "FIX", "VETO")),
                            ("platform__in", ("PASS", "FIX", "VETO")),
                            ("rights__in", ("PASS", "FIX", "VETO")),
                        ),
                        name="gate_answers_every_point",
                    ),
                    accounts.constraints.TenantPolicy(name="council_gate_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "run_id"],
                        name="council_gate_run_key",
                        to_columns=["organisation_id", "id"],
                        to_table="runs_run",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sent_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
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
                    "ruling",
                    models.OneToOneField(
                        db_constraint=False, on_delete=django.db.models.deletion.CASCADE, to="council.ruling"
                    ),
                ),
            ],
            options={
                "constraints": [
                    accounts.constraints.TenantPolicy(name="council_reminder_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "ruling_id"],
                        name="council_reminder_ruling_key",
                        to_columns=["organisation_id", "id"],
                        to_table="council_ruling",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="CheckIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("early", models.BooleanField()),
                ("spend", models.DecimalField(decimal_places=9, max_digits=27)),
                ("revenue", models.DecimalField(decimal_places=9, max_digits=27)),
                ("conversions", models.PositiveBigIntegerField()),
                (
                    "advice",
                    models.CharField(choices=[("continue", "Continue"), ("pause", "Pause")], max_length=8),
                ),
                ("reasons", models.JSONField()),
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
                    "ruling",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_ins",
                        to="council.ruling",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    accounts.constraints.TenantPolicy(name="council_checkin_tenant"),
                    accounts.constraints.CompositeKey(
                        columns=["organisation_id", "ruling_id"],
                        name="council_checkin_ruling_key",
                        to_columns=["organisation_id", "id"],
                        to_table="council_ruling",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="gate",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="7614078a34fbc01c040130356846393e8be77866",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_33fcb",
                    table="council_gate",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="ruling",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="f2b01969f23641a9afab1dbd4117e7789f5efea2",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_0bf4d",
                    table="council_ruling",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="reminder",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="61cf03ab405cde4e150fd93a9357fc138221f944",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_3ae3a",
                    table="council_reminder",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="checkin",
            trigger=pgtrigger.compiler.Trigger(
                name="unchangeable",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="a14892773fc69bfc461aa1165ee173aad72cfe1c",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_unchangeable_370d3",
                    table="council_checkin",
                    when="BEFORE",
                ),
            ),
        ),
    ]
