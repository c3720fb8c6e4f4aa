from typing import Any

from django import template

from accounts.errors import Refused
from runs.actions import profile_for
from runs.formats import format_named
from runs.models import Run
from runs.spending.estimates import estimate_of
from runs.spending.measurements import Size

register = template.Library()


@register.inclusion_tag("spending/estimate.html")
def estimate_like(run: Run, text: str) -> dict[str, Any]:
    """For a run with the choices of this one, on that text."""
    try:
        profile = profile_for(format_named(run.format), run.profile.get("name"), run.options.get("models"))
        return {"estimate": estimate_of(run.format, profile, Size(run.options, len(text)))}
    except Refused:  # no run can start, and starting one says why
        return {}
