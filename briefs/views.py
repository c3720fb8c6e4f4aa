"""The home page: a brief goes in, and the runs so far are listed."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.agencies import client_named, clients_for
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from briefs.actions import add_brief, start_run
from briefs.forms import BriefForm
from config import ROOT
from runs.actions import profile_for_new_runs, runs_for

RUNS_PER_PAGE = 20
SAMPLE = ROOT / "samples" / "porto-e-bikes.txt"


@page(*READ, *WRITE)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    sample = SAMPLE.read_text(encoding="utf-8").strip()
    form = BriefForm(posted(request), initial={"text": sample} if "sample" in request.GET else None)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            client = client_named(actor, typed["client"]) if typed["client"] else None
            brief = add_brief(
                actor, typed["text"], title=typed["title"], client=client, settled=form.settled()
            )
            return redirect("run", start_run(actor, brief.id, "strategy", form.run_options()).id)
    runs = Paginator(runs_for(actor), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    return form_page(
        request, "briefs/home.html", form, runs=runs, clients=clients_for(actor), sample=sample, **_outlook()
    )


def _outlook() -> dict[str, Any]:
    try:
        return {"will_be_simulated": profile_for_new_runs().built_in_simulator}
    except Refused as refusal:
        return {"cannot_start": refusal}
