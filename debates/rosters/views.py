"""The agency's own seats and saved rosters."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from debates.formats import debate_named, debates
from debates.rosters import actions
from debates.rosters.forms import RosterForm, SeatForm
from debates.rosters.listing import listed
from runs.formats import USUAL_FORMAT


@page(*READ)
def rosters(request: HttpRequest, actor: Actor) -> HttpResponse:
    seats = list(actions.seats_for(actor))
    saved = [listed(roster, seats) for roster in actions.rosters_for(actor)]
    context = {"seats": seats, "rosters": saved, "debates": debates().values()}
    return TemplateResponse(request, "rosters/rosters.html", context)


@page(*READ, *WRITE)
def seat(request: HttpRequest, actor: Actor, seat_id: int | None = None) -> HttpResponse:
    found = None if seat_id is None else actions.seat_for(actor, seat_id)
    actor.require("write")
    form = SeatForm(posted(request), found)
    if form.is_valid():
        with refusals_shown_on(form):
            saved = actions.save_seat(actor, seat_id, **form.cleaned_data)
            messages.success(request, f"Saved the seat “{saved.name}”.")
            return redirect("rosters")
    seated_on = actions.rosters_seating(actor, found) if found else ()
    return form_page(request, "rosters/seat.html", form, seat=found, seated_on=seated_on)


@page(*WRITE)
def delete_seat(request: HttpRequest, actor: Actor, seat_id: int) -> HttpResponse:
    actions.delete_seat(actor, seat_id)
    messages.success(request, "Deleted the seat. Runs that it sat on keep it.")
    return redirect("rosters")


@page(*READ, *WRITE)
def roster(request: HttpRequest, actor: Actor, roster_id: int | None = None) -> HttpResponse:
    found = None if roster_id is None else actions.roster_for(actor, roster_id)
    actor.require("write")
    debate = debate_named(found.format if found else request.GET.get("format", USUAL_FORMAT))
    form = RosterForm(posted(request), debate.seating, list(actions.seats_for(actor)), found)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = {name: form.cleaned_data[name] for name in ("name", "seats", "is_default")}
            saved = actions.save_roster(
                actor, roster_id, format_name=debate.name, models=form.chosen_models(), **typed
            )
            messages.success(request, f"Saved the roster “{saved.name}”.")
            return redirect("rosters")
    return form_page(request, "rosters/roster.html", form, roster=found, debate=debate)


@page(*WRITE)
def delete_roster(request: HttpRequest, actor: Actor, roster_id: int) -> HttpResponse:
    actions.delete_roster(actor, roster_id)
    messages.success(request, "Deleted the roster. Runs that used it keep their seats and models.")
    return redirect("rosters")
