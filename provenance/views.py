"""What the agency learns: findings on a run's entries, and each client's facts."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.agencies import client_for, client_if_named, client_named, clients_for
from accounts.branding.guidance import guidance_for
from accounts.forms import ClientForm
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from exports.chains import card_for
from exports.editions import edition_of
from exports.html.figures import Figures
from provenance.facts import add_rate, facts_for, record_finding, retire_fact
from provenance.forms import FindingForm, RateForm


@page(*READ, *WRITE)
def finding(request: HttpRequest, actor: Actor, run_id: UUID, ref: str) -> HttpResponse:
    edition, form = edition_of(actor, run_id), FindingForm(posted(request))
    card = card_for(edition, ref)
    actor.require("write")
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            client = client_if_named(actor, typed["client"])
            fact = record_finding(
                actor, run_id, ref, typed["kind"], typed["value"], typed["evidence"], client
            )
            messages.success(request, f"Recorded. Later runs for {fact.client} will start from it.")
            if edition.document:
                return redirect(reverse("document", args=[run_id], fragment=f"entry-{ref}"))
            return redirect("chain", run_id, ref)
    context = {"run": edition.run, "card": card, "figures": Figures(edition), "clients": clients_for(actor)}
    return form_page(request, "provenance/finding.html", form, **context)


@page(*READ, *WRITE)
def clients(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actor.require("write")
    form = ClientForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("client", client_named(actor, form.cleaned_data["name"]).id)
    counted = clients_for(actor).annotate(facts=Count("fact", filter=Q(fact__retired_at=None)))
    return form_page(request, "provenance/clients.html", form, clients=counted)


@page(*READ, *WRITE)
def client(request: HttpRequest, actor: Actor, client_id: UUID) -> HttpResponse:
    """Posting to it adds a line of the client's rate card."""
    found, form = client_for(actor, client_id), RateForm(posted(request))
    if request.method == "POST":
        actor.require("write")
    if form.is_valid():
        with refusals_shown_on(form):
            add_rate(actor, found, **form.cleaned_data)
            return redirect("client", client_id)
    facts = facts_for(actor, found).select_related("assumption")
    guidance = guidance_for(actor, client_id)
    return form_page(request, "provenance/client.html", form, client=found, facts=facts, guidance=guidance)


@page(*WRITE)
def retire(request: HttpRequest, actor: Actor, fact_id: int) -> HttpResponse:
    fact = retire_fact(actor, fact_id)
    messages.success(request, f"Retired “{fact.statement}”. Runs that used it keep it.")
    return redirect("client", fact.client_id)
