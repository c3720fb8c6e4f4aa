"""Speaking to a panel from its run's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.views.door import WRITE, page, refusals_shown_on
from debates.actions import ask_follow_up, put_to_panel
from debates.forms import FollowUpForm, RemarkForm
from runs.actions import run_for
from runs.models import Remark
from runs.views.pages import run_page


@page(*WRITE)
def remarks(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run_for(actor, run_id, to="control")
    form = RemarkForm(request.POST)
    if form.is_valid():
        said = form.cleaned_data
        is_fact = said["kind"] == Remark.Kind.FACT
        with refusals_shown_on(form):  # a question's box for a source is hidden, but may have been filled
            put_to_panel(actor, run_id, said["text"], is_fact=is_fact, source=said["source"] * is_fact)
            return _back_to_the_floor(run_id)
    return run_page(request, actor, run_id, said=form)


@page(*WRITE)
def follow_ups(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run_for(actor, run_id, to="control")
    form = FollowUpForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            ask_follow_up(actor, run_id, form.cleaned_data["text"], form.cleaned_data["seat"])
            return _back_to_the_floor(run_id)
    return run_page(request, actor, run_id, said=form)


def _back_to_the_floor(run_id: UUID) -> HttpResponse:
    return redirect(reverse("run", args=[run_id], fragment="floor"))
