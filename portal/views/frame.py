"""The portal's door: every page, and every refusal, wears the agency's brand."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.branding.brands import brand_of
from accounts.errors import Refused
from accounts.inbox.messages import messages_for
from accounts.views.door import REFUSALS, Later, PageView, View, page


def portal_page(*methods: str) -> Callable[[PageView], View]:
    def decorate(view: PageView) -> View:
        @page(*methods, needs="portal")
        @wraps(view)
        def enter(request: HttpRequest, actor: Actor, **arguments: Any) -> HttpResponse | Later:
            try:
                with transaction.atomic():
                    answer = view(request, actor, **arguments)
            except Refused as refusal:
                answer = _refusal_page(request, refusal)
            return partial(_finish, request, actor, answer) if callable(answer) else _branded(actor, answer)

        return enter

    return decorate


def _finish(request: HttpRequest, actor: Actor, later: Later) -> HttpResponse:
    try:
        return later()
    except Refused as refusal:
        with actor.tenant():
            return _branded(actor, _refusal_page(request, refusal))


def _refusal_page(request: HttpRequest, refusal: Refused) -> TemplateResponse:
    status, heading = next(shown for kind, shown in REFUSALS.items() if isinstance(refusal, kind))
    context = {"heading": heading, "reason": refusal}
    return TemplateResponse(request, "portal/refused.html", context, status=status)


def _branded(actor: Actor, response: HttpResponse) -> HttpResponse:
    if isinstance(response, TemplateResponse):
        frame = {"brand": brand_of(actor.organisation_id), "unread": messages_for(actor, unread=True).count()}
        response.context_data = frame | (response.context_data or {})
    return response
