from django.urls import include, path

from config import views

urlpatterns = [
    path("healthz", views.health),
    path("api/v1/", include("config.api_urls")),
    path("", include("accounts.urls")),
    path("", include("briefs.urls")),
    path("", include("runs.urls")),
    path("", include("provenance.urls")),
    path("", include("exports.urls")),
]
