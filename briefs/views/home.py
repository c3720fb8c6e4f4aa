"""The home page: a brief goes in, and the runs so far are listed."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.agencies import client_named, clients_for
from accounts.views.door import READ, WRITE, form_page, page, refusals_shown_on
from briefs.extraction import start_extraction
from briefs.forms import BriefForm, contents_of
from briefs.samples import sample_for
from briefs.uploads.actions import add_brief_from
from briefs.views.starting import drawn
from debates.rosters.starting import start_seated_run
from runs.actions import runs_for

RUNS_PER_PAGE = 20


@page(*READ, *WRITE)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actor.require("control")
    form, context = drawn(request, actor, BriefForm)
    form.files = request.FILES
    sample = sample_for(form.format.name)
    if "sample" in request.GET:
        form.initial["text"] = sample
    if form.is_valid():
        with refusals_shown_on(form):
            return _take(request, actor, form)
    runs = Paginator(runs_for(actor).listed(), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    titles = {offered.name: offered.title for offered in context["formats"]}
    context |= {
        "runs": runs,
        "titled_runs": [(run, titles.get(run.format, run.format)) for run in runs],
        "clients": clients_for(actor),
        "sample": sample,
    }
    return form_page(request, "briefs/home.html", form, **context)


def _take(request: HttpRequest, actor: Actor, form: BriefForm) -> HttpResponse:
    """Nobody has yet seen how an upload was read, so its fields are checked before a panel sits."""
    typed, files = form.cleaned_data, contents_of(form.cleaned_data["uploads"])
    client = client_named(actor, typed["client"]) if typed["client"] else None
    brief = add_brief_from(
        actor, typed["text"], files, title=typed["title"], client=client, settled=form.settled()
    )
    if not files and "check" not in request.POST:
        return redirect("run", start_seated_run(actor, brief.id, form.format.name, form.run_options()).id)
    if not form.format.needs:  # a topic has no fields, but its text can still be read over
        return redirect(f"{reverse('brief', args=[brief.id])}?{form.carried()}")
    start_extraction(actor, brief.id)
    return redirect(f"{reverse('check-brief', args=[brief.id])}?{form.carried()}")
