"""The server is a process of its own, so nothing but the database can tell it of a change."""

import asyncio

import aiohttp
import pytest

from accounts.people.members import change_member, remove_member
from runs.actions import stop_run
from runs.bridge import in_database
from runs.events import emit
from tests.api.calling import Api
from tests.api.test_served import messages, served  # noqa: F401
from tests.web.visiting import address, visitor


@pytest.fixture
def run(agency):
    queued = agency.start(client=agency.client)
    yield queued
    with agency.owner.tenant():
        stop_run(agency.owner, queued.id)


def test_whoever_loses_their_place_loses_their_socket_and_stream(served, agency, run):  # noqa: F811
    people = {fate: agency.add("member") for fate in ("removed", "demoted", "limited", "signed out", "kept")}
    browsers = {fate: visitor(actor) for fate, actor in people.items()}
    stream = messages(served.get(Api(people["limited"]), f"runs/{run.id}/stream/"))
    next(stream)

    def take_away():
        with agency.owner.tenant():
            remove_member(agency.owner, people["removed"].member_id)
            change_member(agency.owner, people["demoted"].member_id, role="viewer")
            change_member(agency.owner, people["limited"].member_id, only_clients=[agency.other_client.id])
        browsers["signed out"].post("/sign-out/")

    def notice():
        with agency.owner.tenant():
            emit(run.id, "notice", text="For those who remain")

    async def next_news(socket):
        """The type of the next frame that is not a heartbeat."""
        async with asyncio.timeout(30):
            while (frame := await socket.receive()).type.name == "TEXT" and not frame.json()["events"]:
                await socket.send_str("read")
        return frame.type.name

    async def next_frames():
        origin = f"http://127.0.0.1:{served.port}"
        async with aiohttp.ClientSession(origin) as session:
            sockets = {}
            for fate, browser in browsers.items():
                cookie = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
                sockets[fate] = await session.ws_connect(
                    address(run, "after/0/"), origin=origin, headers=cookie
                )
                await sockets[fate].receive_json(timeout=30)
            await in_database(take_away)
            kept = sockets.pop("kept")
            frames = {fate: await next_news(socket) for fate, socket in sockets.items()}
            await in_database(notice)
            return frames | {"kept": await next_news(kept)}

    assert asyncio.run(next_frames()) == dict.fromkeys(people, "CLOSE") | {"kept": "TEXT"}
    assert "notice" not in [message.get("event") for message in stream]
