"""What a person at the command line gets when a vendor is slow, busy or unwilling."""

import asyncio
from datetime import timedelta

import pytest

from runs import leases
from runs.driver import HEARTBEAT_SECONDS, work_shift
from runs.models import Lease
from tests.cast import BRIEF, QUICK_OPTIONS
from tests.providers.calling import canned, chat_stream


@pytest.fixture
def debate(obelus):
    return lambda status=0: obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json", status=status).json


@pytest.fixture
def served_by(monkeypatch):
    def point_at(server):
        monkeypatch.setenv("OBELUS_MODELS", "local:smol")
        monkeypatch.setenv("OBELUS_LOCAL_URL", server.url)

    return point_at


def test_a_call_longer_than_the_lease_is_paid_for_once(agency, simulator, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=2))
    monkeypatch.setattr(leases, "RENEWED_AFTER", timedelta(0))
    run, hold = agency.start(), simulator.hold("audit")

    def expiry():
        return Lease.objects.get(pk=run.id).expires_at

    async def beside_an_eager_worker():
        driving = asyncio.create_task(work_shift(only=run.id))
        await asyncio.to_thread(hold.wait_until_reached, 60)
        first = await asyncio.to_thread(expiry)
        while await asyncio.to_thread(expiry) < first + 1.5 * leases.LEASE:
            assert await asyncio.to_thread(leases.claim, 1, run.id) == []
            await asyncio.sleep(HEARTBEAT_SECONDS)
        hold.release()
        await driving

    asyncio.run(beside_an_eager_worker())
    assert (agency.edition(run.id).run.status, simulator.steps_called.count("audit")) == ("done", 1)


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        (401, "Put a valid one in OBELUS_LOCAL_KEY"),
        (402, "Add credit"),
        (404, "Name a current one in OBELUS_MODELS"),
        (429, "lower OBELUS_CONCURRENCY"),
    ],
)
def test_each_refusal_says_what_to_do(obelus, served_by, status, advice):
    with canned(status, {"error": {"message": "No."}}, {"Retry-After": "0"}) as server:
        served_by(server)
        assert advice in obelus("debate", "--text", BRIEF, status=1).err


def test_a_server_that_cuts_the_prompt_short_fails_the_run(debate, served_by):
    usage = {"prompt_tokens": 20, "completion_tokens": 2, "total_tokens": 22}
    with canned(200, chat_stream("{}", usage=usage)) as server:
        served_by(server)
        assert "read only part of the prompt" in debate(status=1)["error"]


def test_a_fan_out_keeps_to_its_places_and_waits_out_a_429(debate, simulator, monkeypatch):
    monkeypatch.setenv("OBELUS_CONCURRENCY", "2")
    monkeypatch.setenv("OBELUS_MODELS", "anthropic:claude-sonnet-4-6")
    simulator.pace, open_at_once = 0.005, []
    simulator.fail("section.*", "rate_limit", times=3)

    def count_open(_):
        open_at_once.append(1 + sum(bool(sent.text) and not sent.is_finished for sent in simulator.requests))

    simulator.script.chance = count_open
    run = debate()
    assert (run["status"], max(open_at_once)) == ("done", 2)
    assert [call["outcome"] for call in run["calls"]].count("failed") == 3
