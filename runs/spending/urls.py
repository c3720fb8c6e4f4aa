from django.urls import path

from runs.spending import api, views

urlpatterns = [
    path("settings/models/", views.models_and_limits, name=views.SETTINGS),
    path("settings/models/keys/<slug:vendor>/", views.save_key, name="save-vendor-key"),
    path("settings/models/keys/<slug:vendor>/remove/", views.remove_key, name="remove-vendor-key"),
    path("settings/models/profile/", views.choose_models, name="choose-models"),
    path("settings/models/limits/", views.set_limits, name="set-limits"),
    path("settings/usage/", views.usage, name="usage"),
    path("settings/usage/csv/", views.usage_csv, name="usage-csv"),
    path("runs/<uuid:run_id>/limit/", views.raise_run_limit, name="raise-run-limit"),
]

api_patterns = [
    path("vendor-keys/", api.VendorKeys.as_view()),
    path("vendor-keys/<slug:vendor>/", api.OneVendorKey.as_view()),
    path("models/", api.Models.as_view()),
    path("limits/", api.Limits.as_view()),
    path("runs/<uuid:run_id>/limit/", api.LimitOfRun.as_view()),
    path("estimate/", api.Estimate.as_view()),
    path("usage/", api.Usage.as_view()),
    path("usage/export/", api.UsageExport.as_view()),
]
