"""Workers that share only the database, and a key."""

import asyncio
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models.functions import Now

from providers.throttle import Report
from runs import rate_reports
from runs.actions import stop_run
from runs.bridge import in_database
from runs.driver import open_gateway, work_through
from runs.models import RateReport
from tests.spending.spenders import SEATS, drive_together, now, spender, start

__all__ = ["spender"]


@pytest.fixture(autouse=True)
def no_reports(database):
    RateReport.objects.all().delete()  # any test that meets a rate limit leaves one
    yield
    RateReport.objects.all().delete()


def test_nothing_is_written_while_no_limit_is_in_sight(agency, spender):
    limit = spender.limit_rate(requests=1000)
    drive_together(run := start(agency))
    assert (now(agency, run).status, limit.taken) == ("done", SEATS)
    assert not RateReport.objects.exists()


def test_a_worker_that_starts_later_does_not_repeat_anothers_refusal(agency, rival, spender):
    limit, runs = spender.limit_rate(requests=1, left=0, tells=False), [start(agency), start(rival)]

    async def work_until_it_reports(run, reports):
        async with open_gateway() as gateway:
            shift = asyncio.create_task(work_through(gateway, run.id))
            while await in_database(RateReport.objects.count) < reports:  # noqa: ASYNC110 - a row
                await asyncio.sleep(0.05)
            shift.cancel()
            await asyncio.wait([shift])

    asyncio.run(asyncio.wait_for(work_until_it_reports(runs[0], 1), 50))
    refused = limit.refused
    asyncio.run(asyncio.wait_for(work_until_it_reports(runs[1], 2), 50))  # so its calls are waiting
    for each, run in zip((agency, rival), runs, strict=True):
        with each.owner.tenant():
            stop_run(each.owner, run.id)
    assert limit.refused == refused > 0
    assert spender.requests[0].key not in str(RateReport.objects.values())


def test_a_worker_hears_only_the_others_latest_and_old_reports_go():
    first, second = uuid4(), uuid4()
    assert rate_reports.exchange(first, [Report("key", 5, {})]) == []
    rate_reports.exchange(first, [Report("key", 9, {"requests": (60, 2.5)})])
    [heard] = rate_reports.exchange(second, [])
    assert (heard.pause_seconds, heard.allowances["requests"].left) == (9, 2.5)
    RateReport.objects.update(made_at=Now() - timedelta(hours=1))
    [old] = rate_reports.exchange(second, [])
    assert old.age_seconds >= 3600
    assert not RateReport.objects.exists()
