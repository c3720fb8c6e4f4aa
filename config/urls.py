from django.urls import include, path

from config import views
from runs import urls as run_urls

urlpatterns = [
    path("healthz", views.health),
    path("api/v1/", include("config.api_urls")),
    path("", include("accounts.urls")),
    path("", include("briefs.urls")),
    path("", include(run_urls)),
    path("", include("provenance.urls")),
    path("", include("exports.urls")),
    path("", include("debates.urls")),
    path("", include("debates.council.urls")),
    path("", include("debates.rosters.urls")),
    path("", include("departments.urls")),
]

socket_patterns = run_urls.socket_patterns
