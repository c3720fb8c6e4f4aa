"""A seat and a roster to save, and what became of them."""

from accounts.models import AuditEntry
from runs.actions import runs_for
from tests.api.calling import expect

BUYER = {"name": "Retail Buyer", "mandate": "Ask what the plan does for the shop.", "model": "openai:gpt-own"}
CORE = ["strategist", "skeptic", "media_planner"]
RETAIL = {"name": "Retail", "seats": [*CORE, "retail buyer"], "models": {"Sceptic": "gemini:gemini-saved"}}


def patch(api, path, body, status=200):
    return expect(api.send("PATCH", path, body), status)


def runs_of(agency):
    """Newest first."""
    with agency.planner.tenant():
        return list(runs_for(agency.planner))


def audited(agency):
    with agency.planner.tenant():
        entries = AuditEntry.objects.filter(action__regex=r"^(seat|roster)\.").order_by("pk")
        return list(entries.values_list("door", "action"))
