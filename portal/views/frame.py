"""The portal's door: every page, and every refusal, wears the agency's brand."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.branding.brands import brand_of
from accounts.errors import Refused
from accounts.inbox.messages import messages_for
from accounts.views.door import REFUSALS, View, page


def portal_page(*methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @page(*methods, needs="portal")
        @wraps(view)
        def enter(request: HttpRequest, actor: Actor, **arguments: Any) -> HttpResponse:
            try:
                with transaction.atomic():
                    response = view(request, actor, **arguments)
            except Refused as refusal:
                status, heading = next(shown for kind, shown in REFUSALS.items() if isinstance(refusal, kind))
                context = {"heading": heading, "reason": refusal}
                response = TemplateResponse(request, "portal/refused.html", context, status=status)
            if isinstance(response, TemplateResponse):
                unread = messages_for(actor, unread=True).count()
                frame = {"brand": brand_of(actor.organisation_id), "unread": unread}
                response.context_data = frame | (response.context_data or {})
            return response

        return enter

    return decorate
