"""A run's Client tab: publishing, and all that the client has said."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor, Permission
from accounts.branding.brands import brand_of
from accounts.joining.views.frame import site_of
from accounts.models import Member
from accounts.views.door import READ, WRITE, form_page, page, refusals_shown_on
from exports.editions import edition_of
from exports.html.blocks import DocumentWriter
from exports.html.report import report_context
from portal import briefing, links, publishing, responding
from portal.forms import CommentForm, LinkForm, PublishForm, QuestionForm
from portal.printing import PublishedCards, assumed_text, value_text
from reviews.approvals import version_of
from runs.actions import run_for


@page(*READ)
def client_tab(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return _tab(request, actor, run_id, Form())


@page(*READ)
def preview(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    context = report_context(DocumentWriter(PublishedCards(publishing.preview(actor, run_id))))
    context |= {"brand": brand_of(actor.organisation_id), "previewed": run_id}
    return TemplateResponse(request, "portal/document.html", context)


@page(*WRITE)
def publish(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    form = PublishForm(request.POST)
    return _act(request, actor, run_id, "review", form, publishing.publish, "Published to the client.")


@page(*WRITE)
def withdraw(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return _act(request, actor, run_id, "review", Form({}), publishing.withdraw, "Withdrawn from the portal.")


@page(*WRITE)
def share(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    """It answers with the page, not a redirect, since the link is kept nowhere."""
    run_for(actor, run_id, to="review")
    form, address = LinkForm(request.POST), ""
    if form.is_valid():
        with refusals_shown_on(form):
            _, address = links.share(actor, run_id, site_of(request), **form.cleaned_data)
    return _tab(request, actor, run_id, Form() if address else form, new_link=address)


@page(*WRITE)
def revoke(request: HttpRequest, actor: Actor, run_id: UUID, link_id: UUID) -> HttpResponse:
    action = partial(links.revoke, link_id=link_id)
    return _act(request, actor, run_id, "review", Form({}), action, "The link no longer opens.")


@page(*WRITE)
def reply(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return _act(request, actor, run_id, "write", CommentForm(request.POST), responding.reply, "Sent.")


@page(*WRITE)
def adopt(request: HttpRequest, actor: Actor, run_id: UUID, confirmation_id: int) -> HttpResponse:
    def action(actor: Actor, run_id: UUID) -> None:
        responding.adopt(actor, run_id, confirmation_id)

    return _act(request, actor, run_id, "write", Form({}), action, "This client's later runs start from it.")


@page(*WRITE)
def pass_on(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    form = QuestionForm(request.POST)
    return _act(request, actor, run_id, "control", form, briefing.pass_on_question, "The client is asked.")


def _act(
    request: HttpRequest,
    actor: Actor,
    run_id: UUID,
    needs: Permission,
    form: Form,
    action: Callable[..., object],
    done: str,
) -> HttpResponse:
    run_for(actor, run_id, to=needs)
    if form.is_valid():
        with refusals_shown_on(form):
            action(actor, run_id, **form.cleaned_data)
            messages.success(request, done)
            return redirect("run-client", run_id)
    return _tab(request, actor, run_id, form)


def _tab(request: HttpRequest, actor: Actor, run_id: UUID, form: Form, new_link: str = "") -> HttpResponse:
    edition = edition_of(actor, run_id)
    run = edition.run
    asked = list(briefing.questions().filter(run=run))
    may_ask = run.client_id and briefing.asks_about_its_brief(run) and not any(q.is_awaited for q in asked)
    question_form = (
        form if isinstance(form, QuestionForm) else QuestionForm(initial={"question": run.question})
    )
    publications = list(publishing.publications_for(actor).filter(run=run))
    return form_page(
        request,
        "portal/staff.html",
        form,
        run=run,
        delivered=edition.document is not None,
        version=version_of(edition),
        obstacle=publishing.obstacle_to_publishing(edition),
        has_readers=Member.objects.filter(client=run.client_id, client__isnull=False).exists(),
        publication=next((each for each in publications if not each.withdrawn_at), None),
        publications=publications,
        share_links=links.links_on(actor, run.id),
        link_form=form if isinstance(form, LinkForm) else LinkForm(),
        new_link=new_link,
        questions=asked,
        question_form=question_form if may_ask else None,
        confirmations=[(c, assumed_text(c), value_text(c)) for c in responding.confirmations_on(run.id)],
        comments=responding.comments_on(run.id),
        comment_form=form if isinstance(form, CommentForm) else CommentForm(),
    )
