"""The home page: a brief goes in, and the runs so far are listed."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.agencies import client_named, clients_for
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from briefs.actions import add_brief
from briefs.forms import BriefForm
from config import ROOT
from debates.rosters.actions import rosters_for, seats_for
from debates.rosters.models import SavedRoster
from debates.rosters.starting import saved_roster, start_seated_run
from runs.actions import profile_for_new_runs, runs_for
from runs.formats import USUAL_FORMAT, format_named, formats

RUNS_PER_PAGE = 20
SAMPLE = ROOT / "samples" / "porto-e-bikes.txt"


@page(*READ, *WRITE)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    sample = SAMPLE.read_text(encoding="utf-8").strip()
    form, saved = _form(request, actor)
    if "sample" in request.GET:
        form.initial["text"] = sample
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            client = client_named(actor, typed["client"]) if typed["client"] else None
            brief = add_brief(
                actor, typed["text"], title=typed["title"], client=client, settled=form.settled()
            )
            return redirect("run", start_seated_run(actor, brief.id, form.format.name, form.run_options()).id)
    runs = Paginator(runs_for(actor).listed(), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    titles = {name: offered.title for name, offered in formats().items()}
    context = {
        "runs": runs,
        "titled_runs": [(run, titles.get(run.format, run.format)) for run in runs],
        "formats": formats().values(),
        "rosters": rosters_for(actor).filter(format=form.format.name),
        "saved": saved,
        "clients": clients_for(actor),
        "sample": sample,
    }
    return form_page(request, "briefs/home.html", form, **context, **_outlook())


def _form(request: HttpRequest, actor: Actor) -> tuple[BriefForm, SavedRoster | None]:
    """With the roster that filled it in. The buttons for a format or a roster post it, to have it redrawn."""
    sent, own = posted(request) or request.GET, list(seats_for(actor))
    shown = format_named(sent.get("format", USUAL_FORMAT))
    typed = BriefForm(posted(request), shown, own)
    if typed.is_bound and not {"show_format", "show_roster"} & sent.keys():
        return typed, None
    wanted = format_named(sent.get("show_format", shown.name))
    saved = saved_roster(actor, wanted.name, sent.get("show_roster"))
    form = BriefForm(None, wanted, own, saved)
    if typed.is_bound:
        form.take_over(typed)
    return form, saved


def _outlook() -> dict[str, Any]:
    try:
        return {"will_be_simulated": profile_for_new_runs().built_in_simulator}
    except Refused as refusal:
        return {"cannot_start": refusal}
