from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Text, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from accounts.downloads import attachment
from exports.changes_json import changes_json
from exports.editions import edition_of
from exports.files import TYPES, export
from exports.reruns import comparison_of
from exports.run_json import run_json
from exports.scenarios import delete_scenario, open_scenario, scenarios_json, try_values
from runs.api.shapes import Run


class Supposition(Body):
    values = serializers.DictField(
        child=Value(), help_text="By an entry's id, or `budget`. A number is in the figure's own unit."
    )
    scenario = Text(required=False, help_text="A saved scenario to start from.")
    name = Text(required=False, help_text="Saves the what-if as a scenario.")


class Scenario(Shape):
    name = serializers.CharField()
    values = serializers.DictField(child=serializers.FloatField())
    author = serializers.CharField()
    created_at = serializers.DateTimeField()


class Comparison(Shape):
    columns = serializers.ListField(child=serializers.CharField(), help_text="The original comes first.")
    rows = inline_serializer(
        "ComparisonRow",
        {"label": serializers.CharField(), "cells": serializers.ListField(child=serializers.CharField())},
        many=True,
    )


class ScenarioList(Shape):
    results = Scenario(many=True)
    next = serializers.URLField(allow_null=True, help_text="Always null: the comparison needs them all.")
    comparison = Comparison()


class WhatIf(Endpoint):
    @operation("what_if", {200: Run}, body=Supposition)
    def post(self, request: Request, run_id: UUID) -> Response:
        """The run, recomputed at these values with no model call. The stored run does not change."""
        with self.actor.tenant():
            edition = edition_of(self.actor, run_id)
            body = read(Supposition(data=request.data))
            changed = try_values(
                self.actor, edition, body["values"], start_from=body.get("scenario"), save_as=body.get("name")
            )
            return Response(run_json(changed))


class Scenarios(Endpoint):
    @operation(
        "list_scenarios",
        {200: ScenarioList},
        parameters=[OpenApiParameter("name", many=True, description="Only these, in this order.")],
    )
    def get(self, request: Request, run_id: UUID) -> Response:
        """The saved what-ifs, and a table that sets them beside the original."""
        with self.actor.tenant():
            return Response(
                scenarios_json(edition_of(self.actor, run_id), request.query_params.getlist("name"))
            )


class OneScenario(Endpoint):
    @operation("delete_scenario", {204: None})
    def delete(self, request: Request, run_id: UUID, name: str) -> Response:
        """Forgets a saved what-if."""
        with self.actor.tenant():
            delete_scenario(self.actor, edition_of(self.actor, run_id), name)
        return Response(status=204)


class DocumentPart(Shape):
    part = serializers.CharField()
    notices = serializers.ListField(child=serializers.CharField())
    title = serializers.CharField()
    subtitle = serializers.CharField()
    language = serializers.CharField()
    sections = serializers.ListField(
        child=serializers.DictField(), help_text="Each has `title` and `blocks`."
    )


EXPORTED = PolymorphicProxySerializer("Exported", [Run, DocumentPart], resource_type_field_name=None)


class Export(Endpoint):
    @operation(
        "export_run",
        {(200, "application/json"): EXPORTED, (200, "*/*"): OpenApiTypes.BINARY},
        parameters=[
            OpenApiParameter("file_type", location="path", enum=list(TYPES)),
            OpenApiParameter("scenario", description="At the values of this saved what-if."),
            OpenApiParameter("part", description="Only this part of it, such as a campaign's `press-kit`."),
        ],
    )
    def get(self, request: Request, run_id: UUID, file_type: str) -> HttpResponse:
        """The run as a file."""
        with self.actor.tenant():
            edition = edition_of(self.actor, run_id)
            if name := request.query_params.get("scenario"):
                edition = open_scenario(edition, name)
            file = export(self.actor, edition, file_type, request.query_params.get("part", ""))
        return attachment(file)


class ComparedRun(Shape):
    run = serializers.UUIDField()
    version = serializers.IntegerField(help_text="Of the brief.")
    simulated = serializers.BooleanField()


class RunChange(Shape):
    kind = serializers.CharField(help_text="`added`, `dropped`, `changed`, `reweighted` or `flipped`.")
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    before = serializers.CharField(allow_null=True, help_text="With the earlier run's marks.")
    after = serializers.CharField(allow_null=True)


class ChangedPart(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    changes = RunChange(many=True)


class RunChanges(Shape):
    before = ComparedRun()
    after = ComparedRun()
    parts = ChangedPart(
        many=True, help_text="Of verdict, headlines, plan, checks and register, those it has."
    )
    sections = ChangedPart(many=True, help_text="The document's changed passages.")


class Changes(Endpoint):
    @operation(
        "compare_runs",
        {200: RunChanges},
        parameters=[OpenApiParameter("against", description="Another run of this brief and format.")],
    )
    def get(self, request: Request, run_id: UUID) -> Response:
        """What changed since the run that this one reran, or else the latest on an earlier version."""
        with self.actor.tenant():
            return Response(
                changes_json(comparison_of(self.actor, run_id, request.query_params.get("against")))
            )
