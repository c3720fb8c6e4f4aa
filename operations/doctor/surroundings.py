"""Mail, and the settings that matter in production."""

from collections.abc import Iterator
from smtplib import SMTPAuthenticationError

from django.conf import settings
from django.core import checks
from django.core.mail import get_connection

from accounts.joining.mail import has_mail
from operations.doctor.findings import Finding, fail, ok, warn

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def mail() -> Iterator[Finding]:
    if not has_mail():
        absent = warn if settings.PRODUCTION else ok
        yield absent("None is sent. For invitations, resets and reminders by mail, set EMAIL_URL.")
        return
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():
            yield ok(f"{server} accepts a connection.")
    except SMTPAuthenticationError:
        yield fail(f"{server} did not accept the user and password. Correct them in EMAIL_URL.")
    except (OSError, ValueError) as error:
        yield fail(f"Mail cannot be sent through {server} ({type(error).__name__}). Check EMAIL_URL.")
    if not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL or settings.EMAIL_HOST in LOOPBACK):
        yield warn("Mail would cross the network unencrypted. Begin EMAIL_URL with smtp+tls://.")


def production_settings() -> Iterator[Finding]:
    if not settings.PRODUCTION:
        yield ok("For this machine alone. To serve others, set OBELUS_URL.")
        return
    yield from list(_unsafe_settings()) or [ok(f"Fit for production at {settings.PUBLIC_URL}.")]


def _unsafe_settings() -> Iterator[Finding]:
    if not settings.PUBLIC_URL.startswith("https://"):
        yield fail("Only this machine can be served without TLS. Give OBELUS_URL an https address.")
        return
    if not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield warn("All visitors would share the proxy's rate limits. Set OBELUS_PROXIES to 1 or more.")
    for message in checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True):
        if not message.is_silenced():
            yield warn(f"{message.msg} ({message.id})")
