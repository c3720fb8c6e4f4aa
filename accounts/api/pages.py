from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import QuerySet
from rest_framework import exceptions, serializers
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response


class Pages(CursorPagination):
    """Pages in the query's own order. A row added meanwhile neither repeats nor hides another."""

    page_size = 50
    max_page_size = 200

    def get_page_size(self, request: Request) -> int:
        limit = serializers.IntegerField(min_value=1)
        try:
            asked = limit.run_validation(request.query_params.get("limit", self.page_size))
        except exceptions.ValidationError as error:  # DRF would fall back on the default, and say nothing
            raise exceptions.ValidationError({"limit": error.detail}) from None
        return min(int(asked), self.max_page_size)

    def get_ordering(self, request: Request, queryset: QuerySet[Any], view: Any) -> tuple[str, ...]:
        return tuple(map(str, queryset.query.order_by))

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        try:
            return super().paginate_queryset(queryset, request, view) or []
        except (exceptions.NotFound, ValidationError, ValueError, DataError):  # DRF queries by it unchecked
            fault = "This is not a cursor of this list. Follow `next`, or leave it out to start again."
            raise exceptions.ValidationError({"cursor": [fault]}) from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})
