"""The keys and models of the agency whose tenant this is."""

import os
from collections.abc import Mapping
from typing import cast
from uuid import UUID

from django.conf import settings

from accounts import prepared
from accounts.agencies import LOCAL_AGENCY_ID
from accounts.sealing import unseal
from providers.access import Access
from providers.failures import AGENCY_SETTINGS, VENDOR_NAMES
from providers.profiles import Profile, ProfileError, choose_profile
from providers.types import Model, Role, Vendor
from runs.spending.models import VendorKey


def may_use_operator_keys() -> bool:
    agencies = prepared.execute("SELECT id, may_use_operator_keys FROM accounts_organisation LIMIT 1")
    return any(may or agency_id == LOCAL_AGENCY_ID for agency_id, may in agencies)


def opened(row: VendorKey) -> str | None:
    return unseal(bytes(row.sealed), row.organisation_id, row.vendor)


def agency_access() -> Access:
    """A key that cannot be read is an error: going on without it would spend someone else's, or simulate."""
    own_keys = []
    for row in prepared.select(VendorKey, "ORDER BY vendor"):
        vendor = cast(Vendor, row.vendor)
        if (key := opened(row)) is None:
            raise ProfileError(
                f"This agency's {VENDOR_NAMES[vendor]} key cannot be read: OBELUS_SECRET_KEY has changed "
                f"since it was saved. Restore that secret, or enter the key again in {AGENCY_SETTINGS}."
            )
        own_keys.append((vendor, key))
    return Access(may_use_operator_keys(), tuple(own_keys))


def keys_mark(organisation_id: UUID) -> str:
    """It changes whenever `agency_access` would, so a call checks its keys without opening them."""
    return str(prepared.execute("SELECT spending_keys_mark(%s)", [organisation_id])[0][0])


def agency_profile(models_by_role: Mapping[Role, str], models_by_seat: Mapping[str, str]) -> Profile:
    """Raises ProfileError unless the agency can reach every model in it."""
    access = agency_access()
    if settings.PRODUCTION and not access.own_keys and not access.may_use_operator_keys:
        raise ProfileError(
            f"This agency has no vendor's key. An admin can add one in {AGENCY_SETTINGS}, "
            "or the operator can let the agency use theirs."
        )
    chosen = {role: Model.parse(model) for role, model in models_by_role.items()}
    for model in chosen.values():
        access.endpoint(model, os.environ)
    profile = choose_profile(access.settings(os.environ), production=settings.PRODUCTION, chosen=chosen)
    profile = profile.seating(models_by_seat)
    profile.require_settings(os.environ, access)
    return profile
