from decimal import Decimal

from django.db import models
from django.db.models.functions import Now

from accounts.tenant_model import TenantModel
from runs.models import Run

RUN_LIMIT_USD = Decimal(10)  # several times what the dearest format usually costs
MONTH_LIMIT_USD = Decimal(500)  # fifty runs at their limit: a busy month fits, and a runaway script does not


class VendorKey(TenantModel):
    vendor = models.CharField(max_length=20)
    sealed = models.BinaryField()
    ends_with = models.CharField(max_length=4)  # to tell keys apart
    saved_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = (models.UniqueConstraint(fields=["organisation", "vendor"], name="vendor_key_once"),)


class Terms(TenantModel):
    """What an agency has chosen. One that has chosen nothing has no row, and these defaults."""

    run_limit_usd = models.DecimalField(max_digits=9, decimal_places=2, default=RUN_LIMIT_USD)
    month_limit_usd = models.DecimalField(max_digits=9, decimal_places=2, default=MONTH_LIMIT_USD)
    models_by_role = models.JSONField(default=dict)  # a role that is left out takes the usual model

    class Meta:
        constraints = (models.UniqueConstraint(fields=["organisation"], name="terms_once"),)

    @classmethod
    def in_force(cls) -> "Terms":
        return cls.objects.first() or cls()


class Tally(TenantModel):
    """A run's ended calls to one model in one month, added up: limits and usage need not read the ledger."""

    run = models.ForeignKey(Run, models.CASCADE, db_constraint=False, db_index=False, related_name="+")
    month = models.DateField()
    model = models.CharField(max_length=230)
    simulated = models.BooleanField()
    calls = models.PositiveIntegerField()
    unpriced_calls = models.PositiveIntegerField()
    input_tokens = models.PositiveBigIntegerField()  # cached or not
    output_tokens = models.PositiveBigIntegerField()
    cost_usd = models.DecimalField(max_digits=16, decimal_places=10)  # of the calls that have a price
    counted_usd = models.DecimalField(max_digits=16, decimal_places=10)

    class Meta:
        indexes = (
            models.Index(fields=["organisation", "month"]),
            models.Index(fields=["organisation", "model", "simulated"]),  # or usage by model sorts them all
        )
        constraints = (models.UniqueConstraint(fields=["run", "month", "model"], name="tally_once"),)
