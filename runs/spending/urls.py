from django.urls import path

from runs.spending.api import estimate, limits, usage, vendors
from runs.spending.views import settings
from runs.spending.views import usage as usage_views

urlpatterns = [
    path("settings/models/", settings.models_and_limits, name=settings.SETTINGS),
    path("settings/models/keys/<slug:vendor>/", settings.save_key, name="save-vendor-key"),
    path("settings/models/keys/<slug:vendor>/remove/", settings.remove_key, name="remove-vendor-key"),
    path("settings/models/profile/", settings.choose_models, name="choose-models"),
    path("settings/models/limits/", settings.set_limits, name="set-limits"),
    path("settings/usage/", usage_views.usage, name="usage"),
    path("settings/usage/csv/", usage_views.usage_csv, name="usage-csv"),
    path("runs/<uuid:run_id>/limit/", settings.raise_run_limit, name="raise-run-limit"),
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
