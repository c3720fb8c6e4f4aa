from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.fields import BooleanField, CharField, FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Text, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.errors import Refused
from accounts.spreadsheets import csv_download
from briefs.reading import LONGEST_BRIEF
from providers.profiles import STANDARD
from providers.types import ROLES
from runs.actions import profile_for, profile_for_new_runs, run_for
from runs.formats import USUAL_FORMAT, every_option, offered_format
from runs.models import Limit, Run
from runs.spending import actions, models
from runs.spending.access import may_use_operator_keys, opened
from runs.spending.estimates import estimate_of
from runs.spending.limits import allowances, spent_this_month
from runs.spending.measurements import Size
from runs.spending.usage import DIMENSIONS, Selection, dimensions_in, export_usage, usage_for, usage_json

VENDOR = OpenApiParameter("vendor", location="path", enum=list(actions.FAMILIES))


class VendorKey(Shape):
    vendor = CharField()
    ends_with = CharField()
    saved_at = serializers.DateTimeField()
    readable = serializers.SerializerMethodField(help_text="False if the operator's secret has changed.")

    def get_readable(self, row: models.VendorKey) -> bool:
        return opened(row) is not None


class NewVendorKey(Body):
    key = Text(write_only=True)


class ModelChoice(Body):
    def get_fields(self) -> dict[str, Any]:
        return {role: Text(required=False, help_text="VENDOR:NAME") for role in ROLES}


class ModelProfile(Shape):
    chosen = serializers.DictField(child=CharField(), help_text="By role.")
    in_force = serializers.DictField(child=CharField(), help_text="Empty if no run can start.")
    simulated = BooleanField()
    problem = CharField(allow_null=True, help_text="Why no run can start.")
    may_use_operator_keys = BooleanField()


class SpendLimits(Shape):
    run_limit_usd = FloatField()
    month_limit_usd = FloatField()
    spent_this_month_usd = FloatField(help_text="Real spend, as the limit counts it.")


class NewSpendLimits(Body):
    run_limit_usd = Value(required=False)
    month_limit_usd = Value(required=False)


class RunLimit(Shape):
    limit_usd = FloatField()
    spent_usd = FloatField()
    reserved_usd = FloatField(help_text="The worst case of the calls in flight.")
    waits_at = CharField(allow_null=True, help_text=" or ".join(Limit.values))


class NewRunLimit(Body):
    limit_usd = Value()


class EstimateQuery(Shape):
    format = CharField(default=USUAL_FORMAT)
    profile = CharField(default=STANDARD)
    roster = CharField(required=False, help_text="The keys of the seats, with commas between.")
    characters = IntegerField(
        default=0, min_value=0, max_value=LONGEST_BRIEF, help_text="The brief's length."
    )

    def get_fields(self) -> dict[str, Any]:
        kinds: dict[str, Any] = {"choice": CharField, "switch": partial(BooleanField, allow_null=True)}
        options = (option for option in every_option() if option.kind in kinds)
        return super().get_fields() | {
            o.name: kinds[o.kind](required=False, help_text=o.help) for o in options
        }


ESTIMATE = inline_serializer(
    "Estimate",
    {
        "format": CharField(),
        "seconds": FloatField(),
        "cost_usd": FloatField(allow_null=True, help_text="Null if a model has no known price."),
        "past_runs": IntegerField(help_text="With none, it rests on token counts from the simulator."),
        "basis": CharField(),
        "simulated": BooleanField(),
        "vendors": serializers.ListField(child=CharField(), help_text="Who will see the brief."),
        "limit_usd": FloatField(),
    },
)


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


class VendorKeys(Endpoint):
    @operation("list_vendor_keys", {200: page_of(VendorKey)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's own keys, each by its last four characters."""
        with self.actor.tenant():
            return self.page(actions.keys_for(self.actor), VendorKey().to_representation)


class OneVendorKey(Endpoint):
    @operation("save_vendor_key", {200: VendorKey}, body=NewVendorKey, parameters=[VENDOR])
    def put(self, request: Request, vendor: str) -> Response:
        """Adds or replaces the key. It is never shown again."""
        actions.check_vendor(self.actor, vendor)
        key = read(NewVendorKey(data=request.data))["key"]
        with self.actor.tenant():
            return Response(VendorKey(actions.save_key(self.actor, vendor, key)).data)

    @operation("remove_vendor_key", {204: None}, parameters=[VENDOR])
    def delete(self, request: Request, vendor: str) -> Response:
        """No further call is sent with it, even by a run that is under way."""
        with self.actor.tenant():
            actions.remove_key(self.actor, vendor)
        return Response(status=204)


class Models(Endpoint):
    @operation("read_models", {200: ModelProfile})
    def get(self, request: Request) -> Response:
        """The model for each role: those that the agency chose, and those that its next run would use."""
        with self.actor.tenant():
            return _profile_reply(actions.terms_for(self.actor))

    @operation("choose_models", {200: ModelProfile}, body=ModelChoice)
    def put(self, request: Request) -> Response:
        """A role that is left out goes back to the usual model."""
        self.actor.require("manage")
        chosen = read(ModelChoice(data=request.data))
        with self.actor.tenant():
            return _profile_reply(actions.choose_models(self.actor, chosen))


def _profile_reply(terms: models.Terms) -> Response:
    reply = {"chosen": terms.models_by_role, "may_use_operator_keys": may_use_operator_keys()}
    try:
        profile = profile_for_new_runs()
    except Refused as refusal:
        return Response(reply | {"in_force": {}, "simulated": False, "problem": str(refusal)})
    in_force = profile.to_json()["models"]
    return Response(reply | {"in_force": in_force, "simulated": profile.built_in_simulator, "problem": None})


class Limits(Endpoint):
    @operation("read_limits", {200: SpendLimits})
    def get(self, request: Request) -> Response:
        """The agency's spend limits, and how much of this month's is used."""
        self.actor.require("manage")
        with self.actor.tenant():
            return _limits_reply()

    @operation("set_limits", {200: SpendLimits}, body=NewSpendLimits)
    def patch(self, request: Request) -> Response:
        """Runs that wait at a limit which rises carry on."""
        self.actor.require("manage")
        asked = read(NewSpendLimits(data=request.data))
        with self.actor.tenant():
            actions.set_limits(
                self.actor, run_usd=asked.get("run_limit_usd"), month_usd=asked.get("month_limit_usd")
            )
            return _limits_reply()


def _limits_reply() -> Response:
    limits = vars(models.Terms.in_force()) | {"spent_this_month_usd": spent_this_month()}
    return Response(SpendLimits(limits).data)


class LimitOfRun(Endpoint):
    @operation("read_run_limit", {200: RunLimit})
    def get(self, request: Request, run_id: UUID) -> Response:
        """The run's limit, how much of it is used, and whether the run waits at a limit."""
        with self.actor.tenant():
            return _run_limit_reply(run_for(self.actor, run_id))

    @operation("raise_run_limit", {200: RunLimit}, body=NewRunLimit)
    def put(self, request: Request, run_id: UUID) -> Response:
        """Raises the limit for this run alone. If the run waits at it, it carries on."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="manage")
            limit_usd = read(NewRunLimit(data=request.data))["limit_usd"]
            return _run_limit_reply(actions.raise_run_limit(self.actor, run.id, limit_usd))


def _run_limit_reply(run: Run) -> Response:
    standing = vars(allowances(run)[Limit.RUN]) | {"waits_at": run.limit_reached or None}
    return Response(RunLimit(standing).data)


class Estimate(Endpoint):
    @operation("estimate_run", {200: ESTIMATE}, parameters=[EstimateQuery])
    def get(self, request: Request) -> Response:
        """What a run of this format is likely to take and cost, and which vendors will see its brief."""
        self.actor.require("read")
        asked = read(EstimateQuery(data=request.query_params))
        chosen, characters = offered_format(asked.pop("format")), asked.pop("characters")
        with self.actor.tenant():
            profile = profile_for(chosen, asked.pop("profile"), None)
            roster = {"roster": asked.pop("roster").split(",")} if "roster" in asked else {}
            size = Size(chosen.settle_options(asked | roster), characters)
            return Response(ESTIMATE.to_representation(estimate_of(chosen.name, profile, size)))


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
