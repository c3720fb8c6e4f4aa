from django.urls import path

from provenance import views
from provenance.api import endpoints

urlpatterns = [
    path("runs/<uuid:run_id>/entries/<str:ref>/finding/", views.finding, name="finding"),
    path("clients/", views.clients, name="clients"),
    path("clients/<uuid:client_id>/", views.client, name="client"),
    path("facts/<int:fact_id>/retire/", views.retire, name="retire-fact"),
]

api_patterns = [
    path("runs/<uuid:run_id>/entries/<str:entry>/findings/", endpoints.Findings.as_view()),
    path("clients/<uuid:client_id>/facts/", endpoints.Facts.as_view()),
    path("clients/<uuid:client_id>/facts/<int:fact_id>/", endpoints.OneFact.as_view()),
]
