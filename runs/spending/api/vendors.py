from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.fields import BooleanField, CharField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.errors import Refused
from providers.types import ROLES
from runs.actions import profile_for_new_runs
from runs.spending import actions, models
from runs.spending.access import may_use_operator_keys, opened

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
