from django.urls import path, re_path

from accounts.api.endpoint import NoSuchAddress
from accounts.api.openapi import RunSchema, Schema
from config.routes import ROUTED

urlpatterns = [
    *(pattern for module in ROUTED for pattern in module.api_patterns),
    path("schema/", Schema.as_view(), name="api-schema"),
    path("schema/run/", RunSchema.as_view()),
    re_path("", NoSuchAddress.as_view()),
]
