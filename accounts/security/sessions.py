"""How long a session lasts, and what ends it sooner. Its end is in its row, so sockets obey it too."""

import time
from datetime import UTC, datetime
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.account.signals import authentication_step_completed
from allauth.mfa.signals import authenticator_added, authenticator_removed
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from accounts.models import User
from accounts.security.log import log_event

BEGAN, RENEWED = "began", "renewed"
RENEWALS_IN_A_TIME_OUT = 100  # each is a write, and few requests should pay for one


def keep_alive(session: SessionBase) -> None:
    now, idle_seconds = time.time(), settings.SESSION_COOKIE_AGE
    if now - session.get(RENEWED, 0) > idle_seconds / RENEWALS_IN_A_TIME_OUT:
        session[RENEWED] = now
        latest = session.setdefault(BEGAN, now) + settings.OBELUS_SESSION_SECONDS
        session.set_expiry(datetime.fromtimestamp(min(now + idle_seconds, latest), UTC))


def is_freshly_proved(request: HttpRequest) -> bool:
    """Whether its holder has just signed in, or given their password or a code again."""
    steps = get_authentication_records(request, request.user)
    latest = max([request.session.get(BEGAN, 0), *(step["at"] for step in steps)])
    return bool(time.time() - latest < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT)


def end_sessions(user: User, *, but: str | None = None) -> None:
    theirs = UserSession.objects.filter(user=user).exclude(session_key=but)
    ended, _ = Session.objects.filter(pk__in=theirs.values("session_key")).delete()
    theirs.delete()
    if ended:
        log_event("sessions.ended", user_id=user.pk, count=ended)


def listen() -> None:
    user_logged_in.connect(_begin)
    authentication_step_completed.connect(_change_token)
    authenticator_added.connect(_end_the_others)
    authenticator_removed.connect(_end_the_others)


def _begin(request: HttpRequest, **_: Any) -> None:
    request.session.update({BEGAN: time.time(), RENEWED: 0})
    keep_alive(request.session)


def _change_token(request: HttpRequest, reauthenticated: bool = False, **_: Any) -> None:
    """Or a copy of the cookie would count as confirmed too."""
    if reauthenticated:
        listed = UserSession.objects.filter(session_key=request.session.session_key)
        request.session.cycle_key()
        listed.update(session_key=request.session.session_key)


def _end_the_others(request: HttpRequest, user: User, **_: Any) -> None:
    end_sessions(user, but=request.session.session_key)
