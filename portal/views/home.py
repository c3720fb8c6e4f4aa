"""A client's first page, and their messages."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.inbox.messages import messages_for, open_message
from accounts.models import Client
from accounts.views.door import READ, WRITE
from portal.briefing import own_briefs
from portal.reading import shared_with
from portal.standings import standing_of, standings_of_briefs
from portal.views.frame import portal_page

ROWS_ON_A_PAGE = 10


@portal_page(*READ)
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(own_briefs(actor), ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "client": Client.objects.get(),
        "documents": [(publication, standing_of(publication)) for publication in shared_with(actor)],
        "briefs": standings_of_briefs(actor, list(page)).items(),
        "page": page,
    }
    return TemplateResponse(request, "portal/home.html", context)


@portal_page(*READ)
def inbox(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(messages_for(actor), ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "portal/inbox.html", {"page": page})


@portal_page(*WRITE)
def follow(request: HttpRequest, actor: Actor, message_id: int) -> HttpResponse:
    return redirect(open_message(actor, message_id).path)
