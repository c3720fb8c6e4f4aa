"""A client reads published work, and answers it."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.actors import Actor
from accounts.downloads import attachment
from accounts.views.door import READ, WRITE, Later, form_page, posted, refusals_shown_on
from exports.html.blocks import DocumentWriter
from exports.html.report import report_context
from exports.views.downloads import downloads
from portal import reading, responding
from portal.forms import CommentForm, ConfirmationForm, DecisionForm
from portal.models import Publication
from portal.printing import PublishedCards
from portal.publishing import portal_path
from portal.standings import standing_of
from portal.views.frame import portal_page

RESPONSE = "portal/response_page.html"


@portal_page(*READ)
def document(request: HttpRequest, actor: Actor, publication_id: UUID) -> HttpResponse:
    publication = reading.publication_for(actor, publication_id)
    if publication.withdrawn_at:
        return redirect(portal_path(reading.shared_with(actor).get(run=publication.run_id)))
    if not publication.is_current:
        return TemplateResponse(request, RESPONSE, _response(publication))
    given = responding.confirmations_on(publication.run_id)
    cards = PublishedCards(reading.snapshot_in(publication), publication, given)
    files = downloads(
        reading.FILE_TYPES, lambda name: reverse("portal-download", args=[publication_id, name])
    )
    context = report_context(DocumentWriter(cards)) | _response(publication)
    context["downloads"] = files
    return TemplateResponse(request, "portal/document.html", context)


@portal_page("GET")
def download(request: HttpRequest, actor: Actor, publication_id: UUID, file_type: str) -> Later:
    return partial(attachment, reading.download(actor, publication_id, file_type))


@portal_page(*WRITE)
def comment(request: HttpRequest, actor: Actor, publication_id: UUID) -> HttpResponse:
    publication, form = reading.publication_for(actor, publication_id), CommentForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            responding.comment(actor, publication_id, **form.cleaned_data)
            return redirect(portal_path(publication) + "#comments")
    return _refused(request, publication, form, "comment_form")


@portal_page(*WRITE)
def decide(request: HttpRequest, actor: Actor, publication_id: UUID) -> HttpResponse:
    publication, form = reading.publication_for(actor, publication_id), DecisionForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            responding.decide(actor, publication_id, form.cleaned_data["outcome"], form.cleaned_data["note"])
            messages.success(request, "Thank you. We have your decision.")
            return redirect(portal_path(publication))
    return _refused(request, publication, form, "decision_form")


@portal_page(*READ, *WRITE)
def assumption(request: HttpRequest, actor: Actor, publication_id: UUID, ref: str) -> HttpResponse:
    publication = reading.publication_for(actor, publication_id)
    snapshot, form = reading.snapshot_in(publication), ConfirmationForm(posted(request))
    card = snapshot.assumption(ref)
    if form.is_valid():
        with refusals_shown_on(form):
            responding.confirm(actor, publication_id, ref, **form.cleaned_data)
            return redirect(f"{portal_path(publication)}#entry-{ref}")
    context = {"publication": publication, "ref": ref, "card": PublishedCards(snapshot).card(card)}
    return form_page(request, "portal/assumption.html", form, **context)


def _refused(request: HttpRequest, publication: Publication, form: Form, name: str) -> HttpResponse:
    return form_page(request, RESPONSE, form, **_response(publication) | {name: form})


def _response(publication: Publication) -> dict[str, Any]:
    return {
        "publication": publication,
        "standing": standing_of(publication),
        "comments": responding.comments_on(publication.run_id),
        "comment_form": CommentForm(),
        "decision_form": DecisionForm(),
    }
