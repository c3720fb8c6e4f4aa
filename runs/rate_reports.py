"""Where workers tell each other of the rate limits that they have met."""

import json
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from accounts import prepared
from providers.headers import LONGEST_WAIT_SECONDS, Allowance
from providers.throttle import Report

KEPT = timedelta(seconds=LONGEST_WAIT_SECONDS)

# A worker writes only its own rows, and passes over an old one that another is deleting: none ever waits.
TELL = """
    INSERT INTO runs_ratereport (worker, fingerprint, pause_seconds, allowances, made_at)
    VALUES (%s, %s, %s, %s::jsonb, statement_timestamp())
    ON CONFLICT (worker, fingerprint) DO UPDATE
    SET pause_seconds = excluded.pause_seconds, allowances = excluded.allowances, made_at = excluded.made_at
"""
FORGET = """
    DELETE FROM runs_ratereport WHERE id IN (
        SELECT id FROM runs_ratereport WHERE made_at < statement_timestamp() - %s::interval
        FOR UPDATE SKIP LOCKED
    )
"""
# Ages and not times, so that no two machines' clocks need agree.
HEAR = """
    SELECT fingerprint, pause_seconds, allowances, extract(epoch FROM statement_timestamp() - made_at)::float
    FROM runs_ratereport WHERE worker <> %s
"""


def exchange(worker: UUID, own: Sequence[Report]) -> list[Report]:
    """Returns the other workers' reports. With no limit in sight, that is one read of an empty table."""
    for report in own:
        told = [worker, report.fingerprint, report.pause_seconds, json.dumps(report.allowances)]
        prepared.execute(TELL, told)
    heard = [
        Report(fingerprint, pause, {name: Allowance(*each) for name, each in json.loads(left).items()}, age)
        for fingerprint, pause, left, age in prepared.execute(HEAR, [worker])
    ]
    if any(report.age_seconds > KEPT.total_seconds() for report in heard):
        prepared.execute(FORGET, [KEPT])
    return heard
