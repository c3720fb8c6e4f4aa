"""Whether each key is accepted and each model still offered, by asking the vendors' lists of models."""

import os
from collections.abc import Iterator

from django.conf import settings

from accounts.models import Organisation
from accounts.tenancy import tenant
from operations.doctor.findings import Finding, Verdict, fail, ok, warn
from operations.tables import agency_ids
from providers.access import OPERATOR, Access
from providers.endpoints import KEY_VARIABLES, URL_VARIABLES, Endpoint, ProfileError
from providers.failures import AGENCY_SETTINGS, VENDOR_NAMES
from providers.listings import look_up
from providers.profiles import HOW_TO_CONFIGURE, Profile, choose_profile
from providers.types import Model
from runs.spending.access import agency_access, agency_profile
from runs.spending.models import Terms, VendorKey


def of_operator() -> Iterator[Finding]:
    try:
        profile = choose_profile(os.environ, production=False)
    except ProfileError as error:
        yield fail(str(error))
        return
    if profile.built_in_simulator:
        so = "each agency needs its own" if settings.PRODUCTION else "a simulator answers"
        yield warn(f"No key is set, so {so}. {HOW_TO_CONFIGURE}")
    yield from _of_profile(profile, OPERATOR, "OBELUS_MODELS")


def of_agencies() -> Iterator[Finding]:
    """Those with keys or models of their own. Only what is wrong is listed, since there may be many."""
    checked = 0
    for agency_id in agency_ids():
        try:
            with tenant(agency_id):
                name, chosen = Organisation.objects.get().name, Terms.in_force().models_by_role
                if not (chosen or VendorKey.objects.exists()):
                    continue
                checked += 1
                profile, access = agency_profile(chosen, {}), agency_access()
            findings = list(_of_profile(profile, access, AGENCY_SETTINGS))
        except ProfileError as error:
            findings = [fail(str(error))]
        yield from (
            Finding(verdict, f"{name}: {text}") for verdict, text in findings if verdict != Verdict.OK
        )
    yield ok(f"Agencies with keys or models of their own, all checked: {checked}.")


def _of_profile(profile: Profile, access: Access, chosen_in: str) -> Iterator[Finding]:
    models = () if profile.built_in_simulator else dict.fromkeys(profile.models.values())
    # A bad key is one finding, however many models it is for.
    yield from dict.fromkeys(
        _finding(model, access.endpoint(model, os.environ), chosen_in) for model in models
    )


def _finding(model: Model, endpoint: Endpoint, chosen_in: str) -> Finding:
    listing, vendor = look_up(model, endpoint), VENDOR_NAMES[model.vendor]
    key_in = AGENCY_SETTINGS if endpoint.has_agency_key else KEY_VARIABLES[model.vendor]
    replace = f"Name another in {chosen_in}."
    match listing.state:
        case "offered":
            return ok(f"{model} is offered.")
        case "deprecated":
            return warn(
                f"{model} is deprecated. Its last day: {listing.retires_on or 'not yet set'}. {replace}"
            )
        case "retired":
            return fail(f"{model} is retired. {replace}")
        case "unknown" if endpoint.self_hosted:  # llama.cpp answers to any name
            return warn(f"{endpoint.host} answers, but does not list {model}. Check its name in {chosen_in}.")
        case "unknown":
            return fail(f"{vendor} has no model {model.name}. {replace}")
        case "bad_key":
            return fail(f"{vendor} did not accept the key. Put a valid one in {key_in}.")
        case "forbidden":
            return warn(f"{vendor} does not let this key look {model} up. Check the key's permissions.")
        case "unreachable":
            return fail(
                f"{endpoint.host} does not answer. Check the network and {URL_VARIABLES[model.vendor]}."
            )
