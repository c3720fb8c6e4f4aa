"""The settings for keys, models and limits."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, page, refusals_shown_on
from providers.failures import VENDOR_NAMES
from providers.prices import cost_usd
from providers.profiles import ProfileError
from providers.traits import catalogue
from providers.types import Role, Usage
from runs.actions import profile_for_new_runs
from runs.spending import actions
from runs.spending.access import agency_profile, may_use_operator_keys, opened
from runs.spending.forms import LimitsForm, ModelsForm
from runs.spending.limits import spent_this_month

SETTINGS = "models-and-limits"


@page(*READ)
def models_and_limits(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _settings_page(request, actor)


@page(*WRITE)
def save_key(request: HttpRequest, actor: Actor, vendor: str) -> HttpResponse:
    form = Form({})  # with no field, so that what was typed cannot come back on the page
    with refusals_shown_on(form):
        actions.save_key(actor, vendor, request.POST.get("key", ""))
        return _saved(request, "The key is saved. It will not be shown again.")
    return _settings_page(request, actor, key_form=form)


@page(*WRITE)
def remove_key(request: HttpRequest, actor: Actor, vendor: str) -> HttpResponse:
    actions.remove_key(actor, vendor)
    return _saved(request, "The key is removed. Revoke it at the vendor too, if it is no longer wanted.")


@page(*WRITE)
def choose_models(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ModelsForm(request.POST, {}, _usual_models())
    if form.is_valid():
        with refusals_shown_on(form):
            chosen: Any = form.cleaned_data
            actions.choose_models(actor, chosen)
            return _saved(request, "The models are saved. Runs that have begun keep theirs.")
    return _settings_page(request, actor, models_form=form)


@page(*WRITE)
def set_limits(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LimitsForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            freed = actions.set_limits(
                actor, run_usd=typed["run_limit_usd"], month_usd=typed["month_limit_usd"]
            )
            going = f" Waiting runs that now carry on: {len(freed)}." if freed else ""
            return _saved(request, f"The limits are saved.{going}")
    return _settings_page(request, actor, limits_form=form)


@page(*WRITE)
def raise_run_limit(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return redirect("run", actions.raise_run_limit(actor, run_id, request.POST.get("limit_usd", "")).id)


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(SETTINGS)


def _settings_page(request: HttpRequest, actor: Actor, **refused: BaseForm) -> HttpResponse:
    keys, terms = {row.vendor: row for row in actions.keys_for(actor)}, actions.terms_for(actor)
    limits = {name: f"{getattr(terms, name):.2f}" for name in LimitsForm.base_fields}
    context = {
        "vendors": [
            {"name": vendor, "title": VENDOR_NAMES[vendor], "key": (key := keys.get(vendor))}
            | {"unreadable": key and opened(key) is None}
            for vendor in actions.FAMILIES
        ],
        "may_use_operator_keys": may_use_operator_keys(),
        "models_form": ModelsForm(None, terms.models_by_role, _usual_models()),
        "model_names": sorted(
            {f"{vendor}:{name}" for vendor, names in catalogue()["roles"].items() for name in names.values()}
        ),
        "limits_form": LimitsForm(initial=limits),
        "terms": terms,
        "spent_usd": spent_this_month(),
        "waiting": actions.waiting_runs(actor).select_related("brief_version__brief"),
        **_outlook(),
    }
    status = HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK
    return TemplateResponse(request, "spending/settings.html", context | refused, status=status)


def _usual_models() -> dict[Role, str]:
    with suppress(ProfileError):
        return {role: str(model) for role, model in agency_profile({}, {}).models.items()}
    return {}


def _outlook() -> dict[str, Any]:
    try:
        profile = profile_for_new_runs()
    except Refused as refusal:
        return {"cannot_start": refusal}
    hosted = {model for model in profile.models.values() if model.vendor != "local"}
    unpriced = sorted(str(model) for model in hosted if cost_usd(model, Usage()) is None)
    return {"will_be_simulated": profile.built_in_simulator, "unpriced": unpriced}
