"""A run's page, and the buttons on it."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, page, posted, refusals_shown_on
from briefs.actions import answer_run
from runs.actions import resume_run, stop_run
from runs.forms import AnswerForm
from runs.views.regions import REGIONS, RunState


@page(*READ, *WRITE)
def run(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    """Posting to it answers the run's question."""
    form = AnswerForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("run", answer_run(actor, run_id, form.cleaned_data["answer"]).id)
    return run_page(request, actor, run_id, form=form)


def run_page(request: HttpRequest, actor: Actor, run_id: UUID, **forms: BaseForm) -> HttpResponse:
    # The row is read first, so the page may be ahead of its `last_seq` but is never behind it.
    context = _about(actor, run_id) | {"regions": REGIONS}
    status = HTTPStatus.BAD_REQUEST if any(form.errors for form in forms.values()) else HTTPStatus.OK
    return TemplateResponse(request, "runs/run.html", context | forms, status=status)


@page(*READ)
def regions(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    """The parts of the page that the address names, as they are now."""
    asked = [f"runs/{region}.html" for region in REGIONS if region in request.GET]
    return TemplateResponse(request, "runs/regions.html", _about(actor, run_id) | {"templates": asked})


@page(*READ)
def replay(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return TemplateResponse(request, "runs/replay.html", _about(actor, run_id) | {"is_replay": True})


@page(*WRITE)
def stop(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return redirect("run", stop_run(actor, run_id).id)


@page(*WRITE)
def resume(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return redirect("run", resume_run(actor, run_id).id)


def _about(actor: Actor, run_id: UUID) -> dict[str, Any]:
    state = RunState(actor, run_id)
    return {"state": state, "run": state.run, "has_document": state.has_document}
