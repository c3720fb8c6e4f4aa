"""What a person can do with webhooks. Each is called inside the actor's tenant."""

import base64
import re
import secrets
from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.sealing import seal
from webhooks.addresses import address_for, read_url
from webhooks.models import Delivery, Webhook
from webhooks.queueing import queue, send_soon

USUAL_EVENTS = ("run.status",)
EVENT = re.compile(r"(?=.{1,50}\Z)[a-z_]+(?:\.[a-z_]+)*")
MOST_WEBHOOKS, MOST_EVENTS = 20, 50
SECRET_BYTES = 32


def webhooks_for(actor: Actor) -> QuerySet[Webhook]:
    actor.require("manage")
    return Webhook.objects.order_by("-created_at")


def webhook_for(actor: Actor, webhook_id: UUID) -> Webhook:
    if webhook := webhooks_for(actor).filter(pk=webhook_id).first():
        return webhook
    raise NotFound(f"There is no webhook {webhook_id}.")


def deliveries_for(actor: Actor, webhook_id: UUID) -> QuerySet[Delivery]:
    return webhook_for(actor, webhook_id).deliveries.order_by("-created_at")


def add_webhook(actor: Actor, url: str, events: Sequence[str] = ()) -> tuple[Webhook, str]:
    """With its secret, which is never shown again."""
    if webhooks_for(actor).count() >= MOST_WEBHOOKS:
        raise Refused(f"An agency can have {MOST_WEBHOOKS} webhooks. Remove one first.")
    if len(events) > MOST_EVENTS or not all(map(EVENT.fullmatch, events)):
        raise Refused(
            f"Name up to {MOST_EVENTS} events, each like run.status.done, or by its start, like claim."
        )
    address = read_url(url)
    address_for(address)  # to say so now; it is checked again at each attempt
    webhook = Webhook(url=str(address), events=list(dict.fromkeys(events or USUAL_EVENTS)))
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(SECRET_BYTES)).decode()}"
    webhook.sealed_secret = seal(secret, actor.organisation_id, webhook.id)
    webhook.save()
    record(actor, "webhook.added", webhook, host=address.host)  # its path may be a secret
    return webhook, secret


def remove_webhook(actor: Actor, webhook_id: UUID) -> None:
    webhook = webhook_for(actor, webhook_id)
    record(actor, "webhook.removed", webhook)
    webhook.delete()


def ping_webhook(actor: Actor, webhook_id: UUID) -> Delivery:
    webhook = webhook_for(actor, webhook_id)
    record(actor, "webhook.pinged", webhook)
    return queue(webhook, "ping", {})


def redeliver(actor: Actor, webhook_id: UUID, delivery_id: UUID) -> Delivery:
    if not (delivery := deliveries_for(actor, webhook_id).select_for_update().filter(pk=delivery_id).first()):
        raise NotFound(f"There is no delivery {delivery_id}.")
    record(actor, "webhook.redelivered", delivery)
    send_soon(delivery)
    return delivery
