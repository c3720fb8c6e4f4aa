"""Mail that holds a secret link. It is sent at once, because a queued task would store the link."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)


def has_mail() -> bool:
    return ".console." not in settings.EMAIL_BACKEND


def mail(address: str, subject: str, template: str, **context: object) -> None:
    if not has_mail():  # the link would be printed in the log
        return
    try:
        send_mail(subject, render_to_string(f"account/email/{template}.txt", context), None, [address])
    except (OSError, ValueError) as error:
        logger.error("A mail (%s) was not sent (%s). Check EMAIL_URL.", template, type(error).__name__)
