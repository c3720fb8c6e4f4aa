"""How Obelus is set up and started: settings, URLs, the database and the processes."""

from pathlib import Path

# The checkout, or `obelus` in site-packages, which has the same layout.
ROOT = Path(__file__).resolve().parent.parent

# `config` is first so that its `migrate` and `test` replace Django's.
APPS = (
    "config",
    "accounts",
    "accounts.joining",
    "accounts.branding",
    "accounts.inbox",
    "accounts.security",
    "runs",
    "runs.spending",
    "briefs",
    "briefs.uploads",
    "provenance",
    "exports",
    "debates",
    "debates.council",
    "debates.rosters",
    "departments",
    "reviews",
    "portal",
    "webhooks",
    "saved",
    "dashboard",
    "operations",
)
