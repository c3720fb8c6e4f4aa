from typing import Any

from django import template

from accounts.errors import Refused
from runs.spending.estimates import estimate_of

register = template.Library()


@register.inclusion_tag("spending/estimate.html")
def estimate(format_name: str) -> dict[str, Any]:
    try:
        return {"estimate": estimate_of(format_name)}
    except Refused:  # no run can start, and the form says why
        return {}
