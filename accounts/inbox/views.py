from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.inbox.messages import mark_all_read, messages_for, open_message
from accounts.views.door import READ, WRITE, page

MESSAGES_ON_A_PAGE = 30


@page(*READ)
def inbox(request: HttpRequest, actor: Actor) -> HttpResponse:
    pages = Paginator(messages_for(actor).select_related("client"), MESSAGES_ON_A_PAGE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "unread": messages_for(actor, unread=True).count(),
    }
    return TemplateResponse(request, "inbox/inbox.html", context)


@page(*WRITE)
def follow(request: HttpRequest, actor: Actor, message_id: int) -> HttpResponse:
    return redirect(open_message(actor, message_id).path)


@page(*WRITE)
def read_all(request: HttpRequest, actor: Actor) -> HttpResponse:
    mark_all_read(actor)
    return redirect("inbox")
