from typing import Any

from django import template

from accounts.actors import Actor
from debates.council.check_ins import check_ins_due_from

register = template.Library()


@register.inclusion_tag("council/due.html", takes_context=True)
def due_check_ins(context: template.Context) -> dict[str, Any]:
    """For any signed-in page: its frame holds `member`, and it is rendered inside their tenant."""
    return {"due": check_ins_due_from(Actor.of(context["member"], "web"))}
