from django.core.paginator import Paginator
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, form_page, page
from dashboard.forms import RunFilters
from dashboard.listing import listed_runs, rows_of
from dashboard.overview import Overview
from dashboard.search import finding
from saved.examples import examples

RUNS_PER_PAGE = 25


@page(*READ)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    return TemplateResponse(
        request, "dashboard/home.html", {"overview": Overview(actor), "examples": examples()}
    )


@page(*READ)
def runs(request: HttpRequest, actor: Actor) -> HttpResponse:
    filters, every = RunFilters(request.GET, actor), listed_runs(actor)
    found = filters.narrow(every) if filters.is_valid() else every.none()
    ids = found.values_list(Cast("pk", TextField()), flat=True)  # as text, they are quicker to read
    # No index finds words in a title, so the titles are read once, and not again to count them.
    shown = Paginator(list(ids) if request.GET.get("title") else ids, RUNS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    rows = rows_of(actor, every.filter(pk__in=list(shown)))
    return form_page(request, "dashboard/runs.html", filters, page=shown, rows=rows)


@page(*READ)
def search(request: HttpRequest, actor: Actor) -> HttpResponse:
    query, number = request.GET.get("q", "").strip(), request.GET.get("page", "1")
    if not number.isdecimal() or len(number) > 9:
        raise Refused("The page of a search is a number.")
    hits, has_more = finding.search(actor, query, int(number))
    context = {"query": query, "hits": hits, "number": int(number), "has_more": has_more}
    return TemplateResponse(request, "dashboard/search.html", context)
