"""The log of security events. It names people and keys by id, and holds nothing that was typed."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from allauth.account import signals as account
from allauth.account.adapter import get_adapter
from allauth.account.authentication import get_authentication_records
from allauth.mfa import signals as factors
from django.contrib.auth.signals import user_logged_out
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest

logger = logging.getLogger(__name__)

EVENTS = {
    user_logged_out: "signed_out",
    account.password_set: "password.set",
    account.password_changed: "password.changed",
    account.password_reset: "password.reset",
    factors.authenticator_added: "second_factor.added",
    factors.authenticator_removed: "second_factor.removed",
    factors.authenticator_reset: "second_factor.renewed",
    factors.authentication_failed: "second_factor.wrong",
}


def log_event(event: str, request: HttpRequest | None = None, **facts: object) -> None:
    facts["ip"] = request and client_ip(request)
    logger.info(event, extra={"request": request, "facts": facts})


def client_ip(request: HttpRequest) -> str:
    """As the trusted proxies saw it; for a request that went round them, the connection's."""
    with suppress(ImproperlyConfigured, PermissionDenied):
        return str(get_adapter().get_client_ip(request))
    return str(request.META.get("REMOTE_ADDR", ""))


def listen() -> None:
    for signal, event in EVENTS.items():
        signal.connect(partial(_on_signal, event), weak=False)
    account.user_logged_in.connect(_on_sign_in)
    account.authentication_step_completed.connect(_on_step)


def _on_signal(event: str, request: HttpRequest, user: Any, **_: Any) -> None:
    log_event(event, request, user_id=user and user.pk)


def _on_sign_in(request: HttpRequest, user: Any, **_: Any) -> None:
    steps = dict.fromkeys(step["method"] for step in get_authentication_records(request, user))
    log_event("signed_in", request, user_id=user.pk, by="+".join(steps))


def _on_step(request: HttpRequest, user: Any, method: str, reauthenticated: bool = False, **_: Any) -> None:
    if reauthenticated:
        log_event("confirmed", request, user_id=user.pk, by=method)
