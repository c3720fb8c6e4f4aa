import asyncio

import pytest
from channels.testing import WebsocketCommunicator

from debates.actions import ask_follow_up
from runs.events import PAGE_SIZE, emit
from tests.web.visiting import address, draft, text_of, visitor

OWN_ORIGIN = "http://localhost:8000"


def listen(actor, run, *, after=0, until=None, origin=OWN_ORIGIN):
    """The messages up to the one that covers `until`, or None if the socket is refused."""
    from config.asgi import application

    headers = [(b"host", b"localhost:8000"), *([(b"origin", origin.encode())] if origin else [])]
    if actor:
        headers.append((b"cookie", f"sessionid={visitor(actor).cookies['sessionid'].value}".encode()))

    async def messages():
        socket = WebsocketCommunicator(application, address(run, f"after/{after}/"), headers)
        is_accepted, _ = await socket.connect(timeout=30)
        received = []
        while is_accepted and not (received and received[-1]["last"] >= (until or run.last_seq)):
            received.append(await socket.receive_json_from(timeout=30))
        await socket.disconnect()
        return received if is_accepted else None

    return asyncio.run(messages())


def test_it_sends_a_finished_run_to_a_viewer(finished, edition):
    last = listen(finished[0].viewer, edition.run)[-1]
    assert last["done"]
    assert "Read the document" in text_of("".join(last["regions"]))


def test_a_run_that_is_answering_a_follow_up_is_not_done(agency):
    run = agency.run().run
    with agency.planner.tenant():
        ask_follow_up(agency.planner, run.id, "Why this plan?")
        run.refresh_from_db()
    last = listen(agency.viewer, run)[-1]
    assert not last["done"]
    assert "Why this plan? Waiting for the answer" in text_of("".join(last["regions"]))


def test_it_resumes_in_mid_sentence_with_no_gap_or_duplicate(agency):
    run, count = agency.start(), PAGE_SIZE + 100
    with agency.planner.tenant():
        for number in range(count):
            emit(run.id, "drafts", steps=draft(f"w{number} ", afresh=False))
        run.refresh_from_db()
    messages = listen(agency.planner, run, after=40)
    covered = [seq for message in messages for seq in range(message["first"], message["last"] + 1)]
    assert (len(messages), covered) == (2, list(range(41, run.last_seq + 1)))
    assert text_of(messages[-1]["regions"][0]).endswith(" ".join(f"w{number}" for number in range(count)))


@pytest.mark.parametrize("origin", ["http://localhost:9000", "https://elsewhere.example", "null", None])
def test_another_origin_is_refused(finished, edition, origin):
    assert listen(finished[0].planner, edition.run, origin=origin) is None


def test_a_stranger_a_rival_and_a_client_are_refused(finished, edition, rival):
    for actor in (None, rival.owner, finished[0].client_user):
        assert listen(actor, edition.run) is None
