import asyncio
from datetime import timedelta

import pytest
from channels.testing import WebsocketCommunicator
from django.db.models.functions import Now

from runs.consumers import MOST_UNREAD
from runs.events import emit
from runs.models import Lease
from tests.web.visiting import address, draft, visitor

OWN_ORIGIN = "http://localhost:8000"


def socket_for(actor, run, after=0, origin=OWN_ORIGIN):
    from config.asgi import application

    headers = [(b"host", b"localhost:8000"), *([(b"origin", origin.encode())] if origin else [])]
    if actor:
        headers.append((b"cookie", f"sessionid={visitor(actor).cookies['sessionid'].value}".encode()))
    return lambda: WebsocketCommunicator(application, address(run, f"after/{after}/"), headers)


async def read_on(socket):
    """The messages up to the one that has no more behind it."""
    received = []
    while not received or received[-1]["more"]:
        received.append(await socket.receive_json_from(timeout=30))
        await socket.send_to("read")
    await socket.disconnect()
    return received


def listen(actor, run, **how):
    """None if the socket is refused."""
    opened = socket_for(actor, run, **how)

    async def messages():
        socket = opened()
        is_accepted, _ = await socket.connect(timeout=30)
        return await read_on(socket) if is_accepted else None

    return asyncio.run(messages())


def seqs_in(messages):
    return [event["seq"] for message in messages for event in message["events"]]


@pytest.fixture
def wordy(agency, monkeypatch):
    """A run whose log takes many more messages than a viewer may leave unread."""
    for module in ("events", "following", "consumers"):
        monkeypatch.setattr(f"runs.{module}.PAGE_SIZE", 5)
    run = agency.start()
    with agency.planner.tenant():
        for number in range(59):
            emit(run.id, "drafts", steps=draft(f"w{number} ", afresh=False))
    return run


def test_a_finished_run_tells_who_sat_and_what_each_call_cost(finished, edition):
    events = [event for message in listen(finished[0].viewer, edition.run) for event in message["events"]]
    sent, calls, rosters = (
        [e["data"] for e in events if e["kind"] == kind] for kind in ("sent", "call", "roster")
    )
    assert sorted(call["step"] for call in sent) == sorted(call["step"] for call in calls)
    assert sum(float(call["cost_usd"]) for call in calls) == pytest.approx(float(calls[-1]["run_cost_usd"]))
    assert [[seat["seat"] for seat in roster["seats"]] for roster in rosters] == [
        [*edition.run.options["roster"], "auditor", "chair"]
    ]


def test_it_resumes_with_no_gap_or_duplicate(agency, wordy):
    assert seqs_in(listen(agency.planner, wordy, after=40)) == list(range(41, 61))


def test_a_viewer_who_does_not_read_is_sent_no_more_and_holds_nobody_up(agency, wordy, monkeypatch):
    opened = socket_for(agency.viewer, wordy)

    async def watch():
        slow, quick = opened(), opened()
        await slow.connect(timeout=30)
        unread = [await slow.receive_json_from(timeout=30) for _ in range(MOST_UNREAD)]
        await quick.connect(timeout=30)
        assert seqs_in(await read_on(quick)) == list(range(1, 61))
        assert await slow.receive_nothing()
        await slow.send_to("read")
        assert seqs_in(unread + await read_on(slow)) == list(range(1, 61))

        monkeypatch.setattr("runs.consumers.PATIENCE_SECONDS", 0)
        asleep = opened()
        await asleep.connect(timeout=30)
        frames = [(await asleep.receive_output(timeout=30))["type"] for _ in range(MOST_UNREAD + 1)]
        assert frames[-2:] == ["websocket.send", "websocket.close"]
        await asleep.disconnect()

    asyncio.run(watch())


@pytest.mark.parametrize(("lease_left_seconds", "stalled"), [(8, False), (-60, True)])
def test_a_quiet_run_is_stalled_only_if_nobody_drives_it(agency, lease_left_seconds, stalled):
    run = agency.start()
    Lease.objects.filter(run_id=run.id).update(expires_at=Now() + timedelta(seconds=lease_left_seconds))
    [heartbeat] = listen(agency.viewer, run, after=1)
    assert (heartbeat["events"], heartbeat["stalled"]) == ([], stalled)


@pytest.mark.parametrize("origin", ["http://localhost:9000", "https://elsewhere.example", "null", None])
def test_another_origin_is_refused(finished, edition, origin):
    assert listen(finished[0].planner, edition.run, origin=origin) is None


def test_a_stranger_a_rival_and_a_client_are_refused(finished, edition, rival):
    for actor in (None, rival.owner, finished[0].client_user):
        assert listen(actor, edition.run) is None
