from django.urls import URLPattern, path

from dashboard.views import pages

urlpatterns = [
    path("", pages.runs, name="home"),
    path("runs/", pages.runs, name="runs"),
]

api_patterns: list[URLPattern] = []
