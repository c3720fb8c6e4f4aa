from typing import Any

from django.db import connection

from accounts.tenant_model import TenantModel
from runs.events import CHANNEL


def wake_dashboards(instance: TenantModel, **_: Any) -> None:
    """On the event log's channel, but under the agency's id, so that no run's own events wake it."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(instance.organisation_id)])
