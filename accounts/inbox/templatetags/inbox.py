from django import template

from accounts.actors import Actor
from accounts.inbox.messages import messages_for
from accounts.models import Member

register = template.Library()


@register.simple_tag
def unread_count(member: Member) -> int:
    """It enters the tenant itself, since a refusal's page is drawn outside any."""
    actor = Actor.of(member, "web")
    with actor.tenant():
        return messages_for(actor, unread=True).count()
