from django.urls import URLPattern, path

from accounts.branding import views

urlpatterns = [
    path("settings/brand/", views.brand, name="brand"),
    path("settings/brand/logo/remove/", views.logo_removal, name="remove-logo"),
    path("brand/logo.png", views.logo, name="brand-logo"),
    path("brand/colours.css", views.stylesheet, name="brand-stylesheet"),
]
api_patterns: list[URLPattern] = []
