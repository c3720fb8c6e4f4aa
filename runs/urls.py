from django.urls import path

from runs.api import endpoints
from runs.api.stream import Stream
from runs.consumers import RunConsumer
from runs.views import pages

urlpatterns = [
    path("runs/<uuid:run_id>/", pages.run, name="run"),
    path("runs/<uuid:run_id>/regions/", pages.regions, name="run-regions"),
    path("runs/<uuid:run_id>/replay/", pages.replay, name="replay"),
    path("runs/<uuid:run_id>/stop/", pages.stop, name="stop-run"),
    path("runs/<uuid:run_id>/resume/", pages.resume, name="resume-run"),
]

api_patterns = [
    path("runs/", endpoints.Runs.as_view()),
    path("runs/<uuid:run_id>/", endpoints.OneRun.as_view()),
    path("runs/<uuid:run_id>/events/", endpoints.Events.as_view()),
    path("runs/<uuid:run_id>/stream/", Stream.as_view()),
    path("runs/<uuid:run_id>/stop/", endpoints.Stop.as_view()),
    path("runs/<uuid:run_id>/resume/", endpoints.Resume.as_view()),
    path("runs/<uuid:run_id>/answer/", endpoints.Answers.as_view()),
]

socket_patterns = [path("runs/<uuid:run_id>/after/<int:after>/", RunConsumer.as_asgi())]
