"""How a cluster takes tasks from its queue."""

import time
from typing import Any

import psycopg
from django.db import InterfaceError, OperationalError, connection
from django_q.brokers.orm import ORM

from runs.workers import CHANNEL

POLL_SECONDS = 1  # the guarantee behind the notification
RECONNECT_SECONDS = 0.2


class PatientBroker(ORM):  # type: ignore[misc]
    """Waits for the database to come back, where django-q2 would fetch nothing for ten seconds at a time."""

    def dequeue(self) -> Any:
        try:
            return self.fetch()
        except (OperationalError, InterfaceError, psycopg.OperationalError):  # the supervisor logs the outage
            connection.close()
            time.sleep(RECONNECT_SECONDS)
            return None

    def fetch(self) -> Any:
        return super().dequeue()


class WakingBroker(PatientBroker):
    """Waits to be told of a summons, where django-q2's own would look five times a second."""

    def fetch(self) -> Any:
        self.get_connection()  # replaces one that is old or broken
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        if not (tasks := super().fetch()):
            list(connection.connection.notifies(timeout=POLL_SECONDS, stop_after=1))
        return tasks
