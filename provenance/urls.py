from django.urls import path

from provenance import views

urlpatterns = [
    path("runs/<uuid:run_id>/entries/<str:ref>/finding/", views.finding, name="finding"),
    path("clients/", views.clients, name="clients"),
    path("clients/<uuid:client_id>/", views.client, name="client"),
    path("facts/<int:fact_id>/retire/", views.retire, name="retire-fact"),
]
