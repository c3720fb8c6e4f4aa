from django.urls import URLPattern, include, path

from config import views

urlpatterns = [
    path("healthz", views.health),
    path("", include("accounts.urls")),
]

socket_patterns: list[URLPattern] = []
