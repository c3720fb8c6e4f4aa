"""The hourly task that removes what has expired. An agency's own work is never among it."""

from datetime import timedelta

from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models.functions import Now
from django_q.models import Task

from accounts.models import RateCount, SignInLink
from accounts.tenancy import tenant
from operations.tables import agency_ids
from webhooks.models import Delivery

RATE_COUNTS_KEPT = timedelta(hours=1)  # each counts for a minute
LOGS_KEPT = timedelta(days=30)  # ten times as long as a delivery is tried for


def prune() -> None:
    Session.objects.filter(expire_date__lt=Now()).delete()
    UserSession.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
    SignInLink.objects.filter(expires_at__lt=Now()).delete()
    RateCount.objects.filter(since__lt=Now() - RATE_COUNTS_KEPT).delete()
    Task.objects.filter(stopped__lt=Now() - LOGS_KEPT).delete()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_cache WHERE expires < now()")
    for agency_id in agency_ids():
        with tenant(agency_id):
            ended = Delivery.objects.exclude(status=Delivery.Status.PENDING)
            ended.filter(created_at__lt=Now() - LOGS_KEPT).delete()
