from django.urls import path

from accounts.branding import api, views

urlpatterns = [
    path("settings/brand/", views.brand, name="brand"),
    path("settings/brand/logo/remove/", views.logo_removal, name="remove-logo"),
    path("settings/brand/files/<str:kind>/remove/", views.file_removal, name="remove-brand-file"),
    path("brand/logo.png", views.logo, name="brand-logo"),
    path("brand/colours.css", views.stylesheet, name="brand-stylesheet"),
    path("clients/<uuid:client_id>/details/", views.client_details, name="client-details"),
]
api_patterns = [
    path("brand/", api.AgencyBrand.as_view()),
    path("brand/logo/", api.Logo.as_view()),
    path("brand/files/", api.Files.as_view()),
    path("brand/files/<str:kind>/", api.OneFile.as_view()),
]
