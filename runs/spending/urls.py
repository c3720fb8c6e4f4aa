from django.urls import path

from runs.spending import views
from runs.spending.api import estimate, limits, usage, vendors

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
    path("vendor-keys/", vendors.VendorKeys.as_view()),
    path("vendor-keys/<slug:vendor>/", vendors.OneVendorKey.as_view()),
    path("models/", vendors.Models.as_view()),
    path("limits/", limits.Limits.as_view()),
    path("runs/<uuid:run_id>/limit/", limits.LimitOfRun.as_view()),
    path("estimate/", estimate.Estimate.as_view()),
    path("usage/", usage.Usage.as_view()),
    path("usage/export/", usage.UsageExport.as_view()),
]
