from django.urls import include, path

from config.routes import ROUTED
from dashboard import urls as dashboard_urls
from runs import urls as run_urls

urlpatterns = [
    path("api/v1/", include("config.api_urls")),
    *(path("", include(module)) for module in ROUTED),
]

socket_patterns = [*run_urls.socket_patterns, *dashboard_urls.socket_patterns]
