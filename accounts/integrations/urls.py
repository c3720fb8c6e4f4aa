from django.urls import path

from accounts.integrations import api, views

urlpatterns = [
    path("settings/keys/", views.keys, name="api-keys"),
    path("settings/keys/<uuid:key_id>/revoke/", views.revoke, name="revoke-api-key"),
    path("settings/audit/", views.audit, name="audit"),
    path("settings/audit/export/", views.audit_export, name="export-audit"),
    path("api/", views.api_reference, name="api-reference"),
]

api_patterns = [
    path("keys/", api.ApiKeys.as_view()),
    path("keys/<uuid:key_id>/", api.OneApiKey.as_view()),
    path("audit/", api.AuditHistory.as_view()),
    path("audit/export/", api.AuditExport.as_view()),
]
