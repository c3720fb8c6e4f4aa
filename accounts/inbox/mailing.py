"""The task that mails a message. The queue is global, so it is given ids alone."""

from uuid import UUID

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.inbox.models import Message
from accounts.tenancy import tenant


def mail(organisation_id: str, message_id: int) -> None:
    """Once, however often it is run; and not at all if the message has been read in the app by then."""
    with tenant(UUID(organisation_id)):
        found = Message.objects.filter(pk=message_id)
        if not found.filter(mailed_at=None, read_at=None).update(mailed_at=timezone.now()):
            return
        message = found.select_related("member__user", "organisation").get()
        body = render_to_string("inbox/mail.txt", {"message": message, "site": settings.PUBLIC_URL})
        send_mail(message.subject, body, None, [message.member.user.email])
