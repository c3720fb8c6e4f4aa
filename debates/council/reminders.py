"""Mailing a campaign's owner on its kill date.

The queue's schedule is global, so it holds ids alone. It repeats until its task has sent the mail and deleted
it, so neither downtime nor a mail server's outage loses a reminder.
"""

from datetime import date, datetime, time
from uuid import UUID

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django_q.models import Schedule
from django_q.tasks import schedule

from accounts.inbox.telling import staff_who_may
from accounts.joining.mail import has_mail
from accounts.links import link_to
from accounts.models import Role
from accounts.tenancy import tenant
from debates.council.check_ins import awaiting_check_in, criteria_of
from debates.council.models import Reminder, Ruling
from runs.models import Run


def schedule_reminder(run: Run, day: date) -> None:
    schedule(
        f"{__name__}.remind",
        str(run.organisation_id),
        str(run.id),
        name=_name(run.id),
        schedule_type=Schedule.HOURLY,
        next_run=timezone.make_aware(datetime.combine(day, time.min)),
    )


def remind(organisation_id: str, run_id: str) -> None:
    """Of two workers with this task, the second waits on the first's row and then finds it there."""
    with tenant(UUID(organisation_id)):
        ruling = awaiting_check_in().filter(run_id=run_id).first()
        if ruling and has_mail() and Reminder.objects.get_or_create(ruling=ruling)[1]:
            _mail(ruling)
        Schedule.objects.filter(name=_name(run_id)).delete()


def _name(run_id: UUID | str) -> str:
    return f"check-in {run_id}"


def _mail(ruling: Ruling) -> None:
    run, criteria = ruling.run, criteria_of(ruling)
    title = " ".join(run.brief_version.brief.title.split())
    context = {
        "run": run,
        "title": title,
        "day": ruling.kill_on,
        "ceiling": criteria.ceiling,
        "floor": criteria.floor,
        "link": link_to(reverse("check-in", args=[run.id]), run.organisation_id),
    }
    send_mail(f"Check in: {title}", render_to_string("council/reminder.txt", context), None, _recipients(run))


def _recipients(run: Run) -> list[str]:
    """Whoever started the run; or the agency's owners, if that person can no longer check in."""
    members = staff_who_may("write", run.client_id)
    chosen = members.filter(user=run.started_by) or members.filter(role=Role.OWNER)
    return [member.user.email for member in chosen]
