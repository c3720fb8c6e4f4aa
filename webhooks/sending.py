"""One attempt at a delivery, signed as Standard Webhooks specifies."""

import asyncio
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from ssl import SSLContext
from uuid import UUID

import httpx2
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from accounts.errors import Refused
from accounts.sealing import unseal
from accounts.tenancy import tenant
from webhooks.addresses import address_for, read_url
from webhooks.models import Delivery
from webhooks.queueing import forget, wake_at

TIMEOUT_SECONDS = 15  # the least that the specification advises; a worker is held for all of it
# After each failure in turn: together, long enough for a receiver to be mended the next working day.
BACK_OFF = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 300, 600, 1440, 1440)]
CLAIMED_FOR = timedelta(minutes=2)  # by the worker that is sending it, with time for a slow lookup


def attempt(organisation_id: str, delivery_id: str) -> None:
    """A spare task is harmless: only one finds the delivery due."""
    with tenant(UUID(organisation_id)):
        delivery = _locked(delivery_id)
        if delivery is None or delivery.due_at is None:
            forget(delivery_id)
            return
        if delivery.due_at > timezone.now():
            return
        wake_at(delivery, timezone.now() + CLAIMED_FOR)
    is_delivered, outcome = _outcome_of(delivery)
    with tenant(UUID(organisation_id)):
        if delivery := _locked(delivery_id):
            _log(delivery, is_delivered, outcome)


def _locked(delivery_id: str) -> Delivery | None:
    return (
        Delivery.objects.select_for_update(of=["self"])
        .select_related("webhook")
        .filter(pk=delivery_id)
        .first()
    )


def _log(delivery: Delivery, is_delivered: bool, outcome: str) -> None:
    now, waits = timezone.now(), BACK_OFF[len(delivery.attempts) :]
    delivery.attempts.append({"time": now.isoformat(), "outcome": outcome})
    if is_delivered or not waits:
        delivery.status = Delivery.Status.DELIVERED if is_delivered else Delivery.Status.FAILED
    wake_at(delivery, now + waits[0] if delivery.status == Delivery.Status.PENDING else None)


def _outcome_of(delivery: Delivery) -> tuple[bool, str]:
    """Nothing that the receiver says is kept but its status, so a webhook cannot be used to read a page."""
    try:
        status = asyncio.run(_post(_request_for(delivery)))
    except Refused as refusal:
        return False, str(refusal)
    except TimeoutError:
        return False, f"No answer within {TIMEOUT_SECONDS} seconds."
    except httpx2.HTTPError:
        return False, "The connection failed, or its certificate is not valid."
    return HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES, f"HTTP {status}"


def _request_for(delivery: Delivery) -> httpx2.Request:
    webhook, now = delivery.webhook, timezone.now()
    if not (secret := unseal(bytes(webhook.sealed_secret), webhook.organisation_id, webhook.id)):
        raise Refused("Its secret was stored under another OBELUS_SECRET_KEY. Add the webhook again.")
    url = read_url(webhook.url)
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "User-Agent": "Obelus",
        "webhook-id": str(delivery.id),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(str(delivery.id), now, delivery.payload),
    }
    return httpx2.Request(
        "POST",
        url.copy_with(host=str(address_for(url))),
        headers=headers,
        content=delivery.payload,
        extensions={"sni_hostname": url.raw_host.decode()},  # the certificate must still be the name's
    )


async def _post(request: httpx2.Request) -> int:
    """With no proxy and no redirect, either of which could lead somewhere that was not checked."""
    client = httpx2.AsyncClient(verify=_authorities(), trust_env=False, timeout=None)
    async with asyncio.timeout(TIMEOUT_SECONDS), client:
        response = await client.send(request, stream=True)
        await response.aclose()
        return response.status_code


@cache
def _authorities() -> SSLContext:
    """Reading their certificates takes as long as all the rest of a delivery."""
    return httpx2.create_ssl_context(trust_env=False)
