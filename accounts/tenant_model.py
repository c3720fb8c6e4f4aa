"""The base of every tenant table. Inheriting it is all that a table needs to do to be confined."""

from typing import Any, ClassVar

from django.db import models
from django.db.models.signals import class_prepared
from django.dispatch import receiver

from accounts.constraints import CURRENT_ORGANISATION, CompositeKey, TenantPolicy


class CurrentOrganisation(models.Func):
    template = CURRENT_ORGANISATION
    output_field = models.UUIDField()


class TenantModel(models.Model):
    """Give each key to another tenant table `db_constraint=False`: it becomes a composite key instead."""

    organisation = models.ForeignKey(
        "accounts.Organisation", models.CASCADE, db_default=CurrentOrganisation(), related_name="+"
    )

    # Options of `TenantPolicy`. With none, the table is for the agency's staff alone.
    policy: ClassVar[dict[str, Any]] = {}

    class Meta:
        abstract = True


@receiver(class_prepared)
def confine(sender: type[models.Model], **_: Any) -> None:
    if not issubclass(sender, TenantModel):
        return
    meta = sender._meta
    keys = [
        CompositeKey(
            name=f"{meta.db_table}_{field.name}_key",
            columns=["organisation_id", field.column],
            to_table=_table_of(field.remote_field.model),
            to_columns=["organisation_id", "id"],
        )
        for field in meta.local_fields
        if isinstance(field, models.ForeignKey) and not field.db_constraint  # type: ignore[attr-defined]
    ]
    policy = TenantPolicy(name=f"{meta.db_table}_tenant", **sender.policy)
    meta.constraints = [*meta.constraints, policy, *keys]
    meta.original_attrs["constraints"] = meta.constraints  # where the migration autodetector looks


def _table_of(target: type[models.Model] | str) -> str:
    return target.lower().replace(".", "_") if isinstance(target, str) else target._meta.db_table
