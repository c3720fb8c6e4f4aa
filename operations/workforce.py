"""The state of the workers on every machine, as PostgreSQL sees it."""

from django.db import connection
from django.db.models import Min
from django.db.models.functions import Now
from django.utils import timezone
from django_q.models import OrmQ

from runs import leases
from runs.workers import SUMMONSES

# A cluster polls its queue on a connection that it has named, in config/environment.py.
CLUSTERS = """
    SELECT count(DISTINCT application_name) FILTER (WHERE application_name LIKE 'obelus cluster %'),
        count(DISTINCT application_name) FILTER (WHERE application_name LIKE 'obelus errands %')
    FROM pg_stat_activity WHERE datname = current_database()
"""


def clusters() -> dict[str, int]:
    with connection.cursor() as cursor:
        cursor.execute(CLUSTERS)
        return dict(zip(("runs", "errands"), cursor.fetchone(), strict=True))


def waiting() -> dict[str, tuple[int, float]]:
    """For each kind of work that no worker has taken: how much, and for how many seconds the oldest."""
    errands = OrmQ.objects.exclude(key=SUMMONSES).filter(lock__lte=Now())
    found = {}
    for kind, rows, since in (("runs", leases.unattended(), "expires_at"), ("errands", errands, "lock")):
        oldest = rows.aggregate(oldest=Min(since))["oldest"]
        found[kind] = rows.count(), max(0, (timezone.now() - oldest).total_seconds()) if oldest else 0
    return found
