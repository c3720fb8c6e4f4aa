"""The page where a brief goes in and a run starts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.agencies import client_if_named, clients_for
from accounts.views.door import READ, WRITE, form_page, page, refusals_shown_on
from briefs.extraction import start_extraction
from briefs.forms import BriefForm, contents_of
from briefs.samples import sample_for
from briefs.uploads.actions import add_brief_from
from briefs.views.starting import drawn, outlook
from debates.rosters.starting import start_seated_run


@page(*READ, *WRITE, needs="control")
def new_run(request: HttpRequest, actor: Actor) -> HttpResponse:
    form, context = drawn(request, actor, BriefForm)
    form.files = request.FILES
    sample = sample_for(form.format.name)
    if "sample" in request.GET:
        form.initial["text"] = sample
    if form.is_valid():
        with refusals_shown_on(form):
            return _take(request, actor, form)
    context |= outlook(form, len(form["text"].value() or ""))
    return form_page(
        request, "briefs/new_run.html", form, clients=clients_for(actor), sample=sample, **context
    )


def _take(request: HttpRequest, actor: Actor, form: BriefForm) -> HttpResponse:
    """Nobody has yet seen how an upload was read, so its fields are checked before a panel sits."""
    typed, files = form.cleaned_data, contents_of(form.cleaned_data["uploads"])
    client = client_if_named(actor, typed["client"])
    brief = add_brief_from(
        actor, typed["text"], files, title=typed["title"], client=client, settled=form.settled()
    )
    if not files and "check" not in request.POST:
        return redirect("run", start_seated_run(actor, brief.id, form.format.name, form.run_options()).id)
    if not form.format.needs:  # a topic has no fields, but its text can still be read over
        return redirect(f"{reverse('brief', args=[brief.id])}?{form.carried()}")
    start_extraction(actor, brief.id)
    return redirect(f"{reverse('check-brief', args=[brief.id])}?{form.carried()}")
