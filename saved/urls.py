from django.urls import path

from saved import api, views

urlpatterns = [
    path("runs/<uuid:run_id>/save/", views.save, name="save-run"),
    path("runs/load/", views.load, name="load-run"),
    path("examples/<slug:format_name>/", views.example, name="example"),
]

api_patterns = [
    path("runs/<uuid:run_id>/save/", api.Save.as_view()),
    path("runs/load/", api.Load.as_view()),
    path("examples/<slug:format_name>/", api.OneExample.as_view()),
]
