"""What the page for a new run and a brief's page share: the form that starts a run, and its estimate."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, page, posted
from briefs.forms import CARRIED, StartForm
from briefs.reading import LONGEST_BRIEF
from debates.rosters.actions import rosters_for, seats_for
from debates.rosters.starting import saved_roster
from debates.seating import model_name
from providers.profiles import ECONOMY
from runs.actions import profile_for
from runs.formats import USUAL_FORMAT, formats, offered_format
from runs.spending.estimates import estimate_of
from runs.spending.measurements import Size

Form = TypeVar("Form", bound=StartForm)


def drawn(request: HttpRequest, actor: Actor, kind: type[Form]) -> tuple[Form, dict[str, Any]]:
    """With what its template needs. The buttons for a format or a roster post it, to have it redrawn."""
    sent, own, saved = posted(request) or request.GET, list(seats_for(actor)), None
    shown = offered_format(sent.get("format", USUAL_FORMAT))
    form = typed = kind(posted(request), shown, own)
    if not typed.is_bound or {"show_format", "show_roster"} & sent.keys():
        wanted = offered_format(sent.get("show_format", shown.name))
        saved = saved_roster(actor, wanted.name, sent.get("show_roster"))
        form = kind(None, wanted, own, saved)
        if typed.is_bound:
            form.take_over(typed)
        elif CARRIED in sent:
            form.initial.update({field.name: field.data for field in kind(sent, shown, own)})
    rosters = rosters_for(actor).filter(format=form.format.name)
    return form, {"formats": formats().values(), "rosters": rosters, "saved": saved}


@page(*READ, needs="control")
def estimate(request: HttpRequest, actor: Actor) -> HttpResponse:
    """For the form's choices as they stand, and a brief of so many `characters`."""
    chosen = offered_format(request.GET.get("format", USUAL_FORMAT))
    length = request.GET.get("characters", "")
    characters = min(int(length[:9]), LONGEST_BRIEF) if length.isdecimal() else 0
    form = StartForm(request.GET, chosen, list(seats_for(actor)))
    return TemplateResponse(request, "briefs/outlook.html", outlook(form, characters))


def outlook(form: StartForm, characters: int) -> dict[str, Any]:
    """What the run would be like, or why it could not start."""
    options = {option.name: form[option.name].value() for option in form.format.options}
    shown: dict[str, Any] = {"characters": characters}
    try:
        standard, economy = (profile_for(form.format, name, None) for name in (None, ECONOMY))
        shown |= {
            "will_be_simulated": standard.built_in_simulator,
            "has_economy": economy.models != standard.models,
        }
        usual, named = {}, {}
        if form.seating:
            options["roster"] = form["seats"].value()
            seated = form.seating.seated(options["roster"], [each.seat for each in form.own])
            usual = {each.key: each.model for each in form.own if each.model and each.key in seated}
            named = {seat: model_name(typed) for seat in seated if (typed := form[f"model-{seat}"].value())}
        profile = profile_for(form.format, form["profile"].value() or None, usual | named)
    except Refused as refusal:
        return shown | {"cannot_start": refusal}
    seats = form.seats if form.seating else ()
    shown["usual_models"] = json.dumps(
        {s.key: usual.get(s.key) or str(profile.models[s.role]) for s in seats}
    )
    with suppress(Refused):  # a format that nobody has measured or run
        shown["estimate"] = estimate_of(form.format.name, profile, Size(options, characters))
    return shown
