"""Where agencies' data is. It is found from the models, so that a new table cannot be missed."""

from uuid import UUID

from django.apps import apps
from django.db.models import Model

from accounts.models import Organisation, User
from accounts.tenancy import across_agencies
from accounts.tenant_model import TenantModel


def agency_ids() -> list[UUID]:
    with across_agencies():
        return list(Organisation.objects.order_by("created_at").values_list("id", flat=True))


def tenant_models() -> list[type[Model]]:
    return [Organisation, *(model for model in apps.get_models() if issubclass(model, TenantModel))]


def people_named() -> set[UUID]:
    """Everyone whom a row of the present tenant names: its members, and those who have left a trace."""
    return {
        user_id
        for model in tenant_models()
        for field in model._meta.concrete_fields
        if field.related_model is User
        for user_id in model._base_manager.order_by().values_list(field.attname, flat=True).distinct()
        if user_id
    }
