from django.urls import path

from exports import api
from exports.views import changes, documents, scenarios

urlpatterns = [
    path("runs/<uuid:run_id>/document/", documents.document, name="document"),
    path("runs/<uuid:run_id>/figures/<str:ref>/", documents.chain, name="chain"),
    path("runs/<uuid:run_id>/export/<slug:file_type>/", documents.download, name="download"),
    path("runs/<uuid:run_id>/changes/", changes.changes, name="changes"),
    path("runs/<uuid:run_id>/scenarios/", scenarios.scenarios, name="scenarios"),
    path("runs/<uuid:run_id>/scenarios/delete/", scenarios.delete, name="delete-scenario"),
]

api_patterns = [
    path("runs/<uuid:run_id>/whatif/", api.WhatIf.as_view()),
    path("runs/<uuid:run_id>/changes/", api.Changes.as_view()),
    path("runs/<uuid:run_id>/scenarios/", api.Scenarios.as_view()),
    path("runs/<uuid:run_id>/scenarios/<path:name>/", api.OneScenario.as_view()),
    path("runs/<uuid:run_id>/export/<str:file_type>/", api.Export.as_view()),
]
