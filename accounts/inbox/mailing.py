"""The task that mails a message. The queue is global, so it is given ids alone."""

import logging
from datetime import timedelta
from uuid import UUID

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone
from django_q.tasks import schedule

from accounts.actors import Actor
from accounts.inbox.messages import messages_for
from accounts.inbox.models import Message
from accounts.links import link_to
from accounts.tenancy import tenant

logger = logging.getLogger(__name__)

TASK = "accounts.inbox.mailing.mail"
# After each failure in turn: a restart, an outage, a night. Any later, and the news is stale.
BACK_OFF = [timedelta(minutes=minutes) for minutes in (2, 15, 120, 720)]


def mail(organisation_id: str, message_id: int, failures: int = 0) -> None:
    try:
        with tenant(UUID(organisation_id)):
            _send(message_id)
    except OSError as error:  # its text may quote the message
        logger.error("A mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
        if waits := BACK_OFF[failures:]:
            schedule(TASK, organisation_id, message_id, failures + 1, next_run=timezone.now() + waits[0])


def _send(message_id: int) -> None:
    """Once, however often it is run; and only while it is unread and its reader may still see it."""
    unsent = Message.objects.filter(pk=message_id, mailed_at=None, member__user__is_active=True)
    if not (message := unsent.select_related("member__user", "organisation").first()):
        return
    reader = Actor.of(message.member, "web")
    with reader.tenant():
        due = messages_for(reader, unread=True).filter(pk=message_id, mailed_at=None)
        if due.update(mailed_at=timezone.now()):
            link = link_to(message.path, message.organisation_id)
            body = render_to_string("inbox/mail.txt", {"message": message, "link": link})
            send_mail(message.subject, body, None, [message.member.user.email])
