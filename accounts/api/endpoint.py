from collections.abc import Callable
from typing import Any, NoReturn, cast

from django.db.models import QuerySet
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import Actor
from accounts.api.bodies import ExactJSONParser
from accounts.api.pages import Pages
from accounts.errors import NotFound


class WhateverIsAccepted(DefaultContentNegotiation):
    """The address decides the type of a reply, so a caller that accepts only Markdown gets its export."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    """A handler looks its object up before it reads the body, so an outsider gets 404 whatever it sends."""

    content_negotiation_class = WhateverIsAccepted
    metadata_class = None  # the schema describes the API; OPTIONS does not
    parser_classes: Any = (ExactJSONParser,)
    permission_classes = ()  # a key is demanded by its authentication, and a role by each action

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not request.META.get("CONTENT_LENGTH"):  # DRF would take a body sent in chunks for an empty one
            request.META["CONTENT_LENGTH"] = str(len(request.body))

    @property
    def actor(self) -> Actor:
        return cast(Actor, self.request.auth)

    def page(self, rows: QuerySet[Any], shown_as: Callable[[Any], Any]) -> Response:
        pages = Pages()
        return pages.get_paginated_response(list(map(shown_as, pages.paginate_queryset(rows, self.request))))


class NoSuchAddress(Endpoint):
    authentication_classes = ()
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        hint = "GET /api/v1/schema/ lists them." if request.path.endswith("/") else "Each ends with a slash."
        raise NotFound(f"The API has no such address. {hint}")
