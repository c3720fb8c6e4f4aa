"""A person's own messages. Every role has an inbox. Each function is called inside the actor's tenant."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.errors import NotFound
from accounts.inbox.models import Message
from accounts.models import Client, Role


def messages_for(actor: Actor, *, unread: bool = False) -> QuerySet[Message]:
    """Newest first, without those about a client whom the actor may no longer see."""
    actor.require("portal" if actor.role == Role.CLIENT else "read")
    visible = Q(client=None) | Q(client__in=Client.objects.all())
    own = Message.objects.filter(visible, member_id=actor.member_id).order_by("-pk")
    return own.filter(read_at=None) if unread else own


def open_message(actor: Actor, message_id: int) -> Message:
    found = messages_for(actor).filter(pk=message_id)
    found.filter(read_at=None).update(read_at=timezone.now())
    if message := found.first():
        return message
    raise NotFound(f"You have no message {message_id}.")


def mark_all_read(actor: Actor) -> int:
    return messages_for(actor, unread=True).update(read_at=timezone.now())
