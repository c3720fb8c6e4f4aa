"""Filters that several lists share. Each is a query's shape for the schema, and narrows the rows."""

from typing import Any, ClassVar, TypeVar

from django.db.models import QuerySet
from rest_framework import serializers

from accounts.agencies import of_client
from accounts.api.bodies import Shape, read

Rows = TypeVar("Rows", bound=QuerySet[Any])


class Filters(Shape):
    client = serializers.CharField(required=False, help_text="A client's id or name.")
    since = serializers.DateField(required=False, help_text="Made on this day or later, in UTC.")
    until = serializers.DateField(required=False, help_text="Made on this day or earlier, in UTC.")

    # For a field whose name is not its own lookup.
    lookups: ClassVar[dict[str, str]] = {"since": "created_at__date__gte", "until": "created_at__date__lte"}

    def narrow(self, rows: Rows) -> Rows:
        asked = dict(read(self))
        if client := asked.pop("client", None):
            rows = rows.filter(**of_client(client))
        return rows.filter(**{self.lookups.get(name, name): value for name, value in asked.items() if value})
