"""The socket and the stream, which outlast a request and so are called through the ASGI app."""

import asyncio

from channels.testing import HttpCommunicator, WebsocketCommunicator

from config.urls import socket_patterns
from tests.walk.leaks import found_in, secrets_from
from tests.walk.routes import Route
from tests.walk.scene import standing_scene

SOCKETS = {
    "runs/<uuid:run_id>/after/<int:after>/": Route("GET /runs/{run}/after/0/", needs="read"),
    "dashboard/": Route("GET /dashboard/", needs="read"),
}
STREAM = Route("GET runs/{run}/stream/", needs="read")
HOST = [(b"host", b"localhost"), (b"origin", b"http://localhost")]


async def first_frame(application, address, caller):
    cookie = "; ".join(f"{name}={each.value}" for name, each in caller.browser.cookies.items())
    socket = WebsocketCommunicator(application, address, [*HOST, (b"cookie", cookie.encode())])
    is_accepted, _ = await socket.connect(timeout=30)
    frame = await socket.receive_from(timeout=30) if is_accepted else None
    await socket.disconnect()
    return frame


async def whole_stream(application, address, caller):
    key = [(b"authorization", f"Bearer {caller.api.key}".encode())] if caller.api.key else []
    call = HttpCommunicator(application, "GET", address, headers=[*HOST, *key])
    await call.send_input({"type": "http.request"})
    status, parts = (await call.receive_output(timeout=30))["status"], [{"more_body": True}]
    while parts[-1].get("more_body"):
        parts.append(await call.receive_output(timeout=30))
    await call.wait(timeout=30)
    return status, b"".join(part.get("body", b"") for part in parts).decode()


def test_the_socket_opens_for_those_who_may_read_the_run(database):
    from config.asgi import application

    scene = standing_scene()

    assert {str(pattern.pattern) for pattern in socket_patterns} == SOCKETS.keys()
    for route in SOCKETS.values():
        for caller in scene.callers.values():
            frame = asyncio.run(first_frame(application, scene.fill(route.address, caller), caller))
            assert bool(frame) == (route.owed_to(caller, scene) == {200}), caller.name
            if route.address == "/dashboard/":
                assert not found_in(frame or "", secrets_from(caller, scene)), caller.name


def test_the_stream_runs_to_its_end_for_those_who_may_read_the_run(database):
    from config.asgi import application

    scene = standing_scene()

    for caller in (caller for caller in scene.callers.values() if caller.name != "operator"):
        status, text = asyncio.run(whole_stream(application, scene.fill(STREAM.address, caller), caller))
        assert status in STREAM.owed_to(caller, scene), caller.name
        assert ("event: end" in text) == (status == 200), caller.name
        assert not found_in(text, secrets_from(caller, scene)) - {str(scene.of_client["run"])}, caller.name
