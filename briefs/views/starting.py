"""What the page for a new run and a brief's page share: the form that starts a run."""

from typing import Any, TypeVar

from django.http import HttpRequest

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import posted
from briefs.forms import CARRIED, StartForm
from debates.rosters.actions import rosters_for, seats_for
from debates.rosters.starting import saved_roster
from runs.actions import profile_for_new_runs
from runs.formats import USUAL_FORMAT, formats, offered_format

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
    return form, {"formats": formats().values(), "rosters": rosters, "saved": saved, **_outlook()}


def _outlook() -> dict[str, Any]:
    try:
        return {"will_be_simulated": profile_for_new_runs().built_in_simulator}
    except Refused as refusal:
        return {"cannot_start": refusal}
