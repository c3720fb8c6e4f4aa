"""A reply once received is never lost or bought again."""

import asyncio
import signal
import threading
from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.db.models.functions import Now

from runs import leases
from runs.actions import resume_run, stop_run
from runs.bridge import THREADS, in_database
from runs.driver import MOST_DRIVERS_LOST
from runs.following import Listener, follow
from runs.leases import LeaseLost
from runs.models import Call, Lease
from tests.cast import BRIEF, QUICK_OPTIONS, drive, wait_until


def calls(agency, **filters):
    with agency.owner.tenant():
        return list(Call.objects.filter(**filters))


def start_and_hold_round_two(agency, simulator, obelus_process):
    hold = simulator.hold("round.2.skeptic")
    process = obelus_process("debate", "--text", BRIEF, *QUICK_OPTIONS)
    hold.wait_until_reached(60)
    wait_until(lambda: len(calls(agency, step__startswith="round.2", outcome="answered")) == 3)
    return process, hold


def test_ctrl_c_stops_the_run_and_says_how_to_go_on(agency, simulator, obelus, obelus_process):
    process, hold = start_and_hold_round_two(agency, simulator, obelus_process)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=30)
    hold.release()
    [run] = obelus("runs", "--json").json
    assert (process.returncode, run["status"]) == (1, "stopped")
    assert f"obelus resume {run['id']}" in errors
    assert "Traceback" not in errors
    assert obelus("resume", run["id"], "--json").json["status"] == "done"


def test_resume_pays_only_for_what_is_missing(obelus, simulator):
    simulator.fail("section.roadmap")
    simulator.fail("section.measurement", "bare_numbers")
    partial = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json", status=1).json
    simulator.reset()

    run = obelus("resume", partial["id"], "--json").json

    assert simulator.steps_called == ["section.roadmap"]
    assert (run["status"], run["error"], run["notices"][1:]) == ("done", None, [])
    assert run["assumptions"] == partial["assumptions"]


def test_a_finished_run_is_just_printed(obelus, simulator):
    run = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json").json
    simulator.reset()
    assert obelus("resume", run["id"], "--json").json == run
    assert simulator.steps_called == []


def test_stop_aborts_the_call_in_flight_and_keeps_the_rest(agency, simulator):
    hold, run = simulator.hold("audit"), agency.start()
    driver = threading.Thread(target=drive, args=[run], daemon=True)
    driver.start()
    hold.wait_until_reached(60)
    with agency.planner.tenant():
        stop_run(agency.planner, run.id)
    driver.join(30)
    assert not driver.is_alive()
    assert agency.edition(run.id).run.status == "stopped"
    assert [call.outcome for call in calls(agency, step="audit")] == ["interrupted"]

    hold.release()
    simulator.reset()
    with agency.planner.tenant():
        resume_run(agency.planner, run.id)
    drive(run)
    assert simulator.steps_called[:2] == ["audit", "decision"]
    assert agency.edition(run.id).run.status == "done"


def test_a_driver_that_lost_its_lease_cannot_write(agency):
    run = agency.start()
    [frozen] = leases.claim(1, only=run.id)
    assert leases.claim(1, only=run.id) == []
    Lease.objects.filter(pk=run.id).update(expires_at=Now())
    [successor] = leases.claim(1, only=run.id)

    with pytest.raises(LeaseLost), leases.fenced(frozen):
        pass
    assert leases.renew([frozen, successor]) == {successor.fence}
    assert successor == replace(frozen, fence=successor.fence, drivers_lost=1)


def test_a_run_that_keeps_killing_its_drivers_is_failed(agency):
    run = agency.start()
    Lease.objects.filter(pk=run.id).update(drivers_lost=MOST_DRIVERS_LOST)
    drive(run)
    assert "died 5 times" in agency.edition(run.id).run.error


def test_a_run_has_a_time_limit(agency, simulator, settings):
    settings.OBELUS_RUN_MINUTES = 0.01
    simulator.hold("intake")
    run = agency.run().run
    assert (run.status, run.error) == ("failed", "The run reached its limit of 0.01 minutes.")


@pytest.mark.parametrize("switched_off", ["notifications", "polling"])
def test_a_viewer_gets_every_event_once_by_either_means(agency, monkeypatch, switched_off):
    if switched_off == "polling":
        monkeypatch.setattr("runs.following.POLL_SECONDS", 3600)
    else:
        monkeypatch.setattr("runs.following.POLL_SECONDS", 0.05)
        monkeypatch.setattr(Listener, "_wake", lambda *_: None)
    run = agency.start()

    async def watch():
        driving = asyncio.create_task(asyncio.to_thread(drive, run))
        async with asyncio.timeout(60):
            seen = [e async for batch in follow(agency.viewer, run.id, until_idle=True) for e in batch]
        await driving
        return seen

    events = asyncio.run(watch())
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1]["data"]["status"] == "done"
    streamed = "".join(
        e["data"]["steps"].get("round.1.skeptic", {"text": ""})["text"]
        for e in events
        if e["kind"] == "drafts"
    )
    assert streamed == calls(agency, step="round.1.skeptic")[0].reply


def test_work_that_is_cut_off_in_a_transaction_does_not_spoil_its_thread(database):
    every_thread = threading.Barrier(THREADS)

    def cut_off():
        every_thread.wait(10)
        transaction.atomic().__enter__()
        raise RuntimeError

    def is_in_a_transaction():
        every_thread.wait(10)
        return connection.in_atomic_block or not transaction.get_autocommit()

    async def on_every_thread(work):
        return await asyncio.gather(*(in_database(work) for _ in range(THREADS)), return_exceptions=True)

    asyncio.run(on_every_thread(cut_off))
    assert asyncio.run(on_every_thread(is_in_a_transaction)) == [False] * THREADS
