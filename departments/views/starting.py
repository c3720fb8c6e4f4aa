"""From a finished strategy to its campaign."""

from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.errors import NotFound
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from departments.actions import start_from_strategy
from departments.views.board import Board
from runs.actions import run_for, runs_for


@page(*READ, *WRITE)
def campaign(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run, form = run_for(actor, run_id), Form(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("run", start_from_strategy(actor, run_id).id)
    if run.format != "strategy":
        raise NotFound(f"A campaign is built from a strategy. This is a {run.format} run.")
    built = list(runs_for(actor).filter(format="campaign", options__strategy=str(run_id)))
    return form_page(request, "departments/start.html", form, run=run, built=built, rings=Board.rings)
