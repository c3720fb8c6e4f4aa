"""The list of briefs, a brief's page, and its versions."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from briefs.actions import brief_for, listed_briefs
from briefs.differences import differences
from briefs.extraction import fields_of
from briefs.forms import RevisionForm, StartForm, contents_of
from briefs.models import BriefVersion
from briefs.revising import revise_with_files
from briefs.uploads.actions import uploads_of, warnings_for
from briefs.versions import version_numbered
from briefs.views.starting import drawn, outlook
from debates.rerunning import rerun
from debates.rosters.starting import start_seated_run
from runs.actions import run_for, runs_for
from runs.formats import offered_format

BRIEFS_PER_PAGE = 30
MOST_RUNS_SHOWN = 50  # the home page lists the rest


@page(*READ)
def briefs(request: HttpRequest, actor: Actor) -> HttpResponse:
    sought = "".join(filter(str.isprintable, request.GET.get("q", ""))).strip()
    rows = listed_briefs(actor).filter(title__icontains=sought)
    shown = Paginator(rows.order_by(F("awaits_run").desc(), "-created_at"), BRIEFS_PER_PAGE)
    listed = shown.get_page(request.GET.get("page"))
    prefetch_related_objects(list(listed), Prefetch("versions", BriefVersion.objects.only("brief")))
    return TemplateResponse(request, "briefs/list.html", {"briefs": listed, "sought": sought})


@page(*READ, *WRITE)
def brief(request: HttpRequest, actor: Actor, brief_id: UUID) -> HttpResponse:
    """Posting to it starts a run."""
    found = brief_for(actor, brief_id)
    form, context = drawn(request, actor, StartForm)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("run", start_seated_run(actor, found.id, form.format.name, form.run_options()).id)
    runs = list(runs_for(actor).listed().filter(brief_version__brief=found)[:MOST_RUNS_SHOWN])
    fields = fields_of(found.latest)
    context |= outlook(form, len(found.latest.text)) | {
        "brief": found,
        "version": found.latest,
        "versions": found.versions.select_related("author").defer("text").order_by("-number"),
        "files": uploads_of(found),
        "warnings": warnings_for(found),
        "points": sorted(found.latest.settlements.items(), key=lambda point: found.latest.settled[point[0]]),
        "runs": runs,
        "is_extracted": bool(fields),
        "doubts": [f for f in fields if f.name in form.format.needs and f.state in ("missing", "conflict")],
    }
    return form_page(request, "briefs/brief.html", form, **context)


@page(*READ, *WRITE)
def revise(request: HttpRequest, actor: Actor, brief_id: UUID) -> HttpResponse:
    found = brief_for(actor, brief_id)
    actor.require("write")
    form = RevisionForm(posted(request), request.FILES or None, found.latest)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            files, settled = contents_of(typed["uploads"]), form.settled()
            new = revise_with_files(actor, found.id, typed["text"], files, settled, based_on=typed["version"])
            messages.success(request, f"Saved as version {new.number}.")
            return redirect("brief-version", found.id, new.number)
    return form_page(request, "briefs/revise.html", form, brief=found)


@page(*READ)
def version(request: HttpRequest, actor: Actor, brief_id: UUID, number: int) -> HttpResponse:
    """Its text, and how it differs from the version before or from `?against=`."""
    found, against = brief_for(actor, brief_id), request.GET.get("against", "")
    shown = version_numbered(found, number)
    other = int(against[:9]) if against.isdecimal() else number - 1
    earlier = version_numbered(found, other) if other else None
    context = {
        "brief": found,
        "version": shown,
        "earlier": earlier,
        "others": sorted(each.number for each in found.versions.all() if each != shown),
        "passages": differences(earlier.text, shown.text) if earlier else [],
    }
    return TemplateResponse(request, "briefs/version.html", context)


@page(*READ, *WRITE)
def run_again(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    """Shows what is new in the brief, and the estimate, before anything is spent."""
    if request.method == "POST":
        return redirect("run", rerun(actor, run_id).id)
    run = run_for(actor, run_id, to="control")
    read, found = run.brief_version, run.brief_version.brief
    context = {
        "brief": found,
        "run": run,
        "format": offered_format(run.format),
        "passages": differences(read.text, found.latest.text),
    }
    return TemplateResponse(request, "briefs/rerun.html", context)
