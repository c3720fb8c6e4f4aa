"""Every module that brings routes: each has `urlpatterns` for pages and `api_patterns`."""

from importlib import import_module

ROUTED = [
    import_module(f"{package}.urls")
    for package in (
        "accounts",
        "runs",
        "provenance",
        "exports",
        "briefs",
        "debates",
        "debates.council",
        "debates.rosters",
        "departments",
        "accounts.joining",
        "accounts.branding",
        "accounts.inbox",
        "runs.spending",
        "briefs.uploads",
        "reviews",
        "portal",
        "webhooks",
        "saved",
        "dashboard",
        "operations",
        "accounts.people",
        "accounts.integrations",
    )
]
