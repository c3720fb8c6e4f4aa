"""What the trial's restarts of PostgreSQL are too short, or too seldom unlucky, to show."""

from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import psycopg
from django.db import OperationalError, connection
from django.db.models.functions import Now
from psycopg_pool import ConnectionPool

from config.database import renew_all_at_once
from config.environment import databases
from runs import driver, leases
from runs.context import RunContext
from runs.models import Event, Lease
from tests.cast import drive, hand_back_at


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


def test_every_write_may_be_repeated_as_when_the_answer_to_its_commit_is_lost(agency, simulator, monkeypatch):
    def twice(work):
        first = work()
        return first if getattr(work, "func", None) is driver._heartbeat else work()  # a claim just lapses

    simulator.pace = 0.01  # so that text is stored while it streams, and not only at its end
    simulator.fail("audit", "cut", times=1)
    monkeypatch.setattr("runs.bridge._reconnecting", twice)
    run = agency.run().run

    with agency.owner.tenant():
        events, calls = list(Event.objects.order_by("seq")), list(run.calls.all())
    told = Counter(event.kind for event in events)
    assert (run.status, told["status"]) == ("done", 3)
    assert told["sent"] == told["call"] == len(calls) == len(simulator.requests)
    assert (told["turn"], told["published"]) == (8, 1)
    for call in (call for call in calls if call.step.startswith("round.")):
        drafts = [event.data["steps"].get(call.step) for event in events if event.kind == "drafts"]
        assert "".join(draft["text"] for draft in drafts if draft) == call.reply
        assert sum(draft["afresh"] for draft in drafts if draft) == 1


def test_a_reply_that_a_woken_driver_hands_in_is_not_bought_again(agency, simulator):
    run = agency.start()
    hand_back_at(simulator.hold("decision"), run)
    reply = simulator.requests[-1].text
    simulator.reset()

    async def hand_it_in_late(context):
        def as_the_old_driver_would(row):
            assert row.calls.filter(step="decision").update(outcome="answered", stop="end", reply=reply)

        await context.transact(as_the_old_driver_would)
        await take_keys(context)

    take_keys = RunContext.take_keys  # the first thing that a driver does after reading the ledger
    with patch.object(RunContext, "take_keys", hand_it_in_late):
        drive(run)
    assert agency.edition(run.id).run.status == "done"
    assert "decision" not in simulator.steps_called


def test_a_frozen_drivers_locks_last_no_longer_than_its_lease(database, monkeypatch):
    monkeypatch.setenv("OBELUS_PROCESS", "cluster")
    options = databases()["default"]["OPTIONS"]["options"]
    with psycopg.connect(**connection.get_connection_params() | {"options": options}) as drivers:
        idle = "SELECT current_setting('idle_in_transaction_session_timeout')::interval"
        assert timedelta(0) < drivers.execute(idle).fetchone()[0] <= leases.LEASE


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
