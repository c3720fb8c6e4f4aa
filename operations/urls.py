from django.urls import path

from operations import api
from operations.views import data, probes

urlpatterns = [
    path("livez", probes.alive),
    path("healthz", probes.healthy),
    path("readyz", probes.ready),
    path("metrics", probes.metrics),
    path("settings/data/", data.data, name="agency-data"),
    path("settings/data/export/", data.takeout, name="takeout"),
]

api_patterns = [path("agency/export/", api.Takeout.as_view())]
