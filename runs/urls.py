from django.urls import path

from runs.consumers import RunConsumer
from runs.views import pages

urlpatterns = [
    path("runs/<uuid:run_id>/", pages.run, name="run"),
    path("runs/<uuid:run_id>/regions/", pages.regions, name="run-regions"),
    path("runs/<uuid:run_id>/replay/", pages.replay, name="replay"),
    path("runs/<uuid:run_id>/stop/", pages.stop, name="stop-run"),
    path("runs/<uuid:run_id>/resume/", pages.resume, name="resume-run"),
]

socket_patterns = [path("runs/<uuid:run_id>/after/<int:after>/", RunConsumer.as_asgi())]
