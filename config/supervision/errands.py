"""The child that runs every task but a summons: mail, webhooks, reminders and housekeeping."""

from django.conf import settings
from django_q.models import Schedule
from django_q.tasks import schedule

from config.supervision import cluster

HOUSEKEEPING = "operations.housekeeping.prune"


def main(pulse: int) -> None:
    if not Schedule.objects.filter(func=HOUSEKEEPING).exists():
        schedule(HOUSEKEEPING, schedule_type=Schedule.HOURLY)
    cluster.main(pulse, str(settings.Q_CLUSTER["name"]))
