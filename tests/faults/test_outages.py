"""What the trial's restarts of PostgreSQL are too short, or too seldom unlucky, to show."""

from datetime import timedelta

from django.db import OperationalError, connection
from django.db.models.functions import Now
from psycopg_pool import ConnectionPool

from config.database import renew_all_at_once
from runs import leases
from runs.context import RunContext
from runs.models import Lease
from tests.cast import drive


def lapse(run):
    Lease.objects.filter(pk=run.id).update(expires_at=Now())


def test_a_lease_that_lapsed_while_the_database_was_down_is_left_to_its_driver(agency, monkeypatch):
    run = agency.start()
    monkeypatch.setattr(leases, "GRACE", timedelta(days=1))  # as if it had only just started
    [hold] = leases.claim(1, only=run.id)
    lapse(run)
    assert leases.claim(1, only=run.id) == []
    assert leases.renew([hold]) == {hold.fence}
    leases.withdraw(run)


def test_a_run_that_an_outage_outlasts_is_left_for_the_next_driver(agency, monkeypatch):
    async def give_up(*_, **__):
        raise OperationalError

    run = agency.start()
    with monkeypatch.context() as outage:
        outage.setattr(RunContext, "begin", give_up)
        drive(run)
    assert agency.edition(run.id).run.status == "running"
    lapse(run)
    drive(run)
    assert agency.edition(run.id).run.status == "done"


def test_a_pool_of_dead_connections_gives_a_live_one_without_backing_off(database, monkeypatch):
    slept, parameters = [], connection.get_connection_params() | {"application_name": "pooled"}
    monkeypatch.setattr("psycopg_pool.pool.sleep", slept.append)
    with ConnectionPool(kwargs=parameters, min_size=6, check=ConnectionPool.check_connection) as pool:
        pool.wait()
        renew_all_at_once(pool)
        connection.cursor().execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'pooled'"
        )
        with pool.connection() as live:
            assert live.execute("SELECT 1").fetchone() == (1,)
    assert slept == [0]
