"""Rate limits. They are counted in PostgreSQL, so they hold across processes and machines."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.db import connection

WINDOW = timedelta(minutes=1)

COUNT = """
    INSERT INTO accounts_ratecount AS old (caller, since, count) VALUES (%(caller)s, now(), 1)
    ON CONFLICT (caller) DO UPDATE SET
        count = CASE WHEN old.since + %(window)s > now() THEN old.count + 1 ELSE 1 END,
        since = CASE WHEN old.since + %(window)s > now() THEN old.since ELSE now() END
    RETURNING count, since + %(window)s - now()
"""


class TooOften(Exception):
    def __init__(self, reason: str, wait_seconds: int) -> None:
        super().__init__(f"{reason} Try again in {wait_seconds} s.")
        self.wait_seconds = wait_seconds


def count_call(caller: str, limit: float, reason: str) -> int:
    """How many calls the caller has made in the minute that its first one began. Past `limit` it raises."""
    parameters: dict[str, Any] = {"caller": caller, "window": WINDOW}
    with connection.cursor() as cursor:
        cursor.execute(COUNT, parameters)
        count, left = cursor.fetchone()
    if count > limit:
        raise TooOften(reason, ceil(left.total_seconds()))
    return int(count)
