from django.urls import path

from exports.views import changes, documents, scenarios

urlpatterns = [
    path("runs/<uuid:run_id>/document/", documents.document, name="document"),
    path("runs/<uuid:run_id>/figures/<str:ref>/", documents.chain, name="chain"),
    path("runs/<uuid:run_id>/export/<slug:file_type>/", documents.download, name="download"),
    path("runs/<uuid:run_id>/changes/", changes.changes, name="changes"),
    path("runs/<uuid:run_id>/scenarios/", scenarios.scenarios, name="scenarios"),
    path("runs/<uuid:run_id>/scenarios/delete/", scenarios.delete, name="delete-scenario"),
]
