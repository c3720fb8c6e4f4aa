from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.fields import BooleanField, CharField, FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.spreadsheets import csv_download
from runs.spending.usage import DIMENSIONS, Selection, dimensions_in, export_usage, usage_for, usage_json


class UsageQuery(Shape):
    by = CharField(default="", help_text=f"Any of {', '.join(DIMENSIONS)}, with commas. By default, all.")
    since = CharField(default="", help_text="The first month, as 2027-01.")
    until = CharField(default="", help_text="The last month.")
    client = CharField(default="", help_text="A client's id or name.")
    format = CharField(default="")
    simulated = BooleanField(default=None, allow_null=True)


class UsageRow(Shape):
    month = CharField(required=False)
    client = CharField(required=False, help_text="Its name, or empty for runs that have none.")
    format = CharField(required=False)
    model = CharField(required=False)
    simulated = BooleanField()
    runs = IntegerField()
    calls = IntegerField()
    unpriced_calls = IntegerField(help_text="Those whose cost is unknown, and so not in `cost_usd`.")
    input_tokens = IntegerField(help_text="Cached or not.")
    output_tokens = IntegerField()
    cost_usd = FloatField()


class Usage(Endpoint):
    @operation("list_usage", {200: page_of(UsageRow)}, parameters=[UsageQuery, *PAGING])
    def get(self, request: Request) -> Response:
        """Calls that have ended, added up. Simulated and real are always separate rows."""
        with self.actor.tenant():
            return self.page(usage_for(self.actor, _selection(request)), usage_json)


class UsageExport(Endpoint):
    @operation("export_usage", {(200, "text/csv"): OpenApiTypes.STR}, parameters=[UsageQuery])
    def get(self, request: Request) -> HttpResponse:
        """The same rows, as CSV."""
        with self.actor.tenant():
            return csv_download("usage.csv", export_usage(self.actor, _selection(request)))


def _selection(request: Request) -> Selection:
    asked = read(UsageQuery(data=request.query_params))
    return Selection(**asked | {"by": dimensions_in(asked["by"])})
