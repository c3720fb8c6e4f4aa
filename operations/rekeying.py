"""Moving all that is kept under an earlier OBELUS_SECRET_KEY to the present one, in one transaction."""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django_q.conf import Conf
from django_q.models import OrmQ

from accounts.errors import Refused
from accounts.sealing import SECOND_FACTOR, seal, unseal
from accounts.security.log import log_event
from accounts.tenancy import tenant
from operations.tables import agency_ids
from runs.spending.models import VendorKey
from webhooks.models import Webhook

MOVED, IN_PLACE, UNREADABLE = "moved", "in place", "unreadable"


@transaction.atomic
def rekey(old_key: str) -> Counter[str]:
    """How many secrets met each fate. Running it twice does no harm."""
    fates = Counter([*_agencies_secrets(old_key), *_second_factors(old_key)])
    if fates[UNREADABLE] and not (fates[MOVED] or fates[IN_PLACE]):
        raise Refused("Neither key opens any secret, so nothing was changed. Check OBELUS_OLD_SECRET_KEY.")
    _sign_tasks_again(old_key)
    Session.objects.all().delete()
    log_event("secret_key.changed", moved=fates[MOVED], unreadable=fates[UNREADABLE])
    return fates


def _resealed(sealed: bytes, old_key: str, *place: object) -> tuple[bytes, str]:
    if unseal(sealed, *place) is not None:
        return sealed, IN_PLACE
    secret = unseal(sealed, *place, under=old_key)
    return (sealed, UNREADABLE) if secret is None else (seal(secret, *place), MOVED)


def _agencies_secrets(old_key: str) -> Iterator[str]:
    for agency_id in agency_ids():
        with tenant(agency_id):
            for key in VendorKey.objects.select_for_update():
                key.sealed, fate = _resealed(bytes(key.sealed), old_key, agency_id, key.vendor)
                key.save(update_fields=["sealed"])
                yield fate
            for hook in Webhook.objects.select_for_update():
                hook.sealed_secret, fate = _resealed(bytes(hook.sealed_secret), old_key, agency_id, hook.id)
                hook.save(update_fields=["sealed_secret"])
                yield fate


def _second_factors(old_key: str) -> Iterator[str]:
    for factor in Authenticator.objects.select_for_update():
        for name in {"secret", "seed"} & factor.data.keys():  # of an app, and of recovery codes
            sealed, fate = _resealed(b64decode(factor.data[name]), old_key, SECOND_FACTOR)
            factor.data[name] = b64encode(sealed).decode()
            factor.save(update_fields=["data"])
            yield fate


def _sign_tasks_again(old_key: str) -> None:
    old, new = TimestampSigner(key=old_key, salt=Conf.PREFIX), TimestampSigner(salt=Conf.PREFIX)
    for task in OrmQ.objects.select_for_update():
        with suppress(BadSignature):
            task.payload = new.sign(old.unsign(task.payload))
            task.save(update_fields=["payload"])
