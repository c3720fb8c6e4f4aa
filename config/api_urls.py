from django.urls import path, re_path

from accounts.api import clients
from accounts.api.endpoint import NoSuchAddress
from accounts.api.openapi import RunSchema, Schema
from config.routes import ROUTED
from exports import api as exports
from provenance.api import endpoints as provenance
from runs.api import endpoints as runs
from runs.api.stream import Stream

urlpatterns = [
    path("runs/", runs.Runs.as_view()),
    path("runs/<uuid:run_id>/", runs.OneRun.as_view()),
    path("runs/<uuid:run_id>/events/", runs.Events.as_view()),
    path("runs/<uuid:run_id>/stream/", Stream.as_view()),
    path("runs/<uuid:run_id>/stop/", runs.Stop.as_view()),
    path("runs/<uuid:run_id>/resume/", runs.Resume.as_view()),
    path("runs/<uuid:run_id>/answer/", runs.Answers.as_view()),
    path("runs/<uuid:run_id>/whatif/", exports.WhatIf.as_view()),
    path("runs/<uuid:run_id>/changes/", exports.Changes.as_view()),
    path("runs/<uuid:run_id>/scenarios/", exports.Scenarios.as_view()),
    path("runs/<uuid:run_id>/scenarios/<path:name>/", exports.OneScenario.as_view()),
    path("runs/<uuid:run_id>/export/<str:file_type>/", exports.Export.as_view()),
    path("runs/<uuid:run_id>/entries/<str:entry>/findings/", provenance.Findings.as_view()),
    path("clients/", clients.Clients.as_view()),
    path("clients/<uuid:client_id>/facts/", provenance.Facts.as_view()),
    path("clients/<uuid:client_id>/facts/<int:fact_id>/", provenance.OneFact.as_view()),
    *(pattern for module in ROUTED for pattern in module.api_patterns),
    path("schema/", Schema.as_view(), name="api-schema"),
    path("schema/run/", RunSchema.as_view()),
    re_path("", NoSuchAddress.as_view()),
]
