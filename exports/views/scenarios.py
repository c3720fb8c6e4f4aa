"""Saving, comparing and deleting what-ifs."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from exports.editions import edition_of
from exports.files import TYPES
from exports.forms import ScenarioForm
from exports.html.figures import Figures
from exports.scenarios import compare, delete_scenario, save_scenario, scenarios_of
from exports.views.editions import with_values


@page(*READ, *WRITE)
def scenarios(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    """Posting to it saves the values in its address under a name."""
    original, form = edition_of(actor, run_id), ScenarioForm(posted(request))
    if request.method == "POST":
        actor.require("write")
    if form.is_valid():
        with refusals_shown_on(form):
            changes = with_values(original, request.GET.dict()).changes
            saved = save_scenario(actor, original, form.cleaned_data["name"], changes)
            return redirect(reverse("document", args=[run_id]) + Figures(saved).query)
    return form_page(
        request,
        "exports/scenarios.html",
        form,
        run=original.run,
        comparison=compare(original),
        scenarios=scenarios_of(original).select_related("author"),
        file_types=TYPES,
    )


@page(*WRITE)
def delete(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    name = request.POST.get("name", "")
    delete_scenario(actor, edition_of(actor, run_id), name)
    messages.success(request, f"Deleted the scenario “{name}”.")
    return redirect("scenarios", run_id)
