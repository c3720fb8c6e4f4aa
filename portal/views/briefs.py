"""A client sends a brief, follows it, and answers what is asked about it."""

from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, posted, refusals_shown_on
from briefs.extraction import gaps_in
from briefs.forms import contents_of
from briefs.models import Brief
from briefs.uploads.actions import uploads_of
from portal import briefing
from portal.forms import AnswerForm, PointsForm, SendForm
from portal.reading import shared_with
from portal.standings import STAGES, standing_of, standing_of_brief
from portal.views.frame import portal_page


@portal_page(*READ, *WRITE)
def send(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SendForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            sent = briefing.send_brief(actor, typed["text"], contents_of(typed["uploads"]), typed["title"])
            messages.success(request, "Thank you. We have your brief.")
            return redirect("portal-brief", sent.id)
    return form_page(request, "portal/send.html", form)


@portal_page(*READ, *WRITE)
def brief(request: HttpRequest, actor: Actor, brief_id: UUID) -> HttpResponse:
    found = briefing.own_brief(actor, brief_id)
    form = PointsForm(posted(request), briefing.open_points(found))
    if form.is_valid():
        with refusals_shown_on(form):
            briefing.answer_points(actor, found.id, form.cleaned_data)
            return _thanks(request, found)
    return _brief_page(request, actor, found, form)


@portal_page(*WRITE)
def answer(request: HttpRequest, actor: Actor, question_id: int) -> HttpResponse:
    found = briefing.question_for(actor, question_id).run.brief_version.brief
    form = AnswerForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            briefing.answer_question(actor, question_id, **form.cleaned_data)
            return _thanks(request, found)
    return _brief_page(request, actor, found, form)


def _thanks(request: HttpRequest, found: Brief) -> HttpResponse:
    messages.success(request, "Thank you. We have your answer.")
    return redirect("portal-brief", found.id)


def _brief_page(request: HttpRequest, actor: Actor, found: Brief, form: Form) -> HttpResponse:
    points = form if isinstance(form, PointsForm) else PointsForm(None, briefing.open_points(found))
    gaps = gaps_in(found.latest)
    asked = list(briefing.questions().filter(run__brief_version__brief=found))
    versions = list(found.versions.order_by("number")) if found.from_client else []
    answered = [*briefing.own_answers(actor, versions), *((q.text, q.answer) for q in asked if q.answer)]
    shared = shared_with(actor).filter(run__brief_version__brief=found)
    return form_page(
        request,
        "portal/brief.html",
        form,
        brief=found,
        standing=standing_of_brief(actor, found),
        stages=STAGES,
        documents=[(publication, standing_of(publication)) for publication in shared],
        questions=[question for question in asked if question.is_awaited and not question.answer],
        answer_form=form if isinstance(form, AnswerForm) else AnswerForm(),
        points=points,
        missing=[field for field in points if field.name in gaps],
        optional=[field for field in points if field.name not in gaps],
        sent=versions and versions[0].prose,
        uploads=versions and uploads_of(found).filter(author_id=versions[0].author_id),
        answered=answered,
    )
