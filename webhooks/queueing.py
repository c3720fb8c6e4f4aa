"""Putting an event on its way, in the transaction that causes it. The queue holds ids alone."""

import json
from datetime import datetime
from uuid import UUID

from django.utils import timezone
from django_q.models import Schedule
from django_q.tasks import async_task, schedule

from accounts.tenancy import tenant
from webhooks.models import Delivery, Webhook

TASK = "webhooks.sending.attempt"


def announce(organisation_id: UUID, event: str, data: dict[str, object]) -> None:
    with tenant(organisation_id):  # whoever caused it may be a client's user, who sees no webhook
        for webhook in Webhook.objects.all():
            if webhook.wants(event):
                queue(webhook, event, data)


def queue(webhook: Webhook, event: str, data: dict[str, object]) -> Delivery:
    payload = json.dumps({"type": event, "timestamp": timezone.now().isoformat(), "data": data}, default=str)
    delivery = Delivery.objects.create(webhook=webhook, event=event, payload=payload)
    send_soon(delivery)
    return delivery


def send_soon(delivery: Delivery) -> None:
    delivery.status = Delivery.Status.PENDING
    wake_at(delivery, timezone.now())
    async_task(TASK, *_ids(delivery))


def wake_at(delivery: Delivery, due_at: datetime | None) -> None:
    """The schedule repeats until it is replaced, so a worker that dies in mid-attempt loses nothing."""
    delivery.due_at = due_at
    delivery.save()
    forget(delivery.id)
    if due_at:
        schedule(
            TASK, *_ids(delivery), name=_name(delivery.id), schedule_type=Schedule.HOURLY, next_run=due_at
        )


def forget(delivery_id: UUID | str) -> None:
    Schedule.objects.filter(name=_name(delivery_id)).delete()


def _ids(delivery: Delivery) -> tuple[str, str]:
    return str(delivery.organisation_id), str(delivery.id)


def _name(delivery_id: UUID | str) -> str:
    return f"webhook {delivery_id}"
