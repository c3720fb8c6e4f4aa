from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.views.door import READ, page
from runs.actions import runs_for
from runs.formats import formats

RUNS_PER_PAGE = 20


@page(*READ)
def runs(request: HttpRequest, actor: Actor) -> HttpResponse:
    shown = Paginator(runs_for(actor).listed(), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    titles = {name: offered.title for name, offered in formats().items()}
    titled = [(run, titles.get(run.format, run.format)) for run in shown]
    return TemplateResponse(request, "dashboard/runs.html", {"runs": shown, "titled_runs": titled})
