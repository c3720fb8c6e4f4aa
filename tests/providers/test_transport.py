import asyncio
import socket
import threading
from base64 import b64encode
from types import SimpleNamespace

import pytest

from tests.providers.calling import (
    GPT,
    SONNET,
    ask,
    call,
    canned,
    chat_stream,
    env_for,
    failure,
    send,
    with_gateway,
)


def test_a_password_in_the_address_is_sent_as_a_header():
    with canned(200, chat_stream("Hello")) as server:
        server.url = server.url.replace("//", "//gate:secret@")
        assert call(server, ask(GPT)).text == "Hello"
    assert server.headers_seen[0]["Authorization"] == f"Basic {b64encode(b'gate:secret').decode()}"


def test_calls_go_through_the_proxy_that_the_environment_names(server, monkeypatch):
    with canned(200, chat_stream("By proxy")) as proxy:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        assert call(server, ask(GPT)).text == "By proxy"
    assert server.requests == []


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
@pytest.mark.parametrize("said", [b"", b"This is not HTTP\r\n\r\n"])
def test_a_request_that_was_read_and_not_answered_may_have_been_billed(model, said):
    def hang_up():
        with listener.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(said)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=hang_up, daemon=True).start()
        error = failure(SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}"), ask(model))
    assert (error.kind, error.usage.input_tokens) == ("cut", ask(model).prompt_tokens)


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
@pytest.mark.parametrize(
    "said", [b"", b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\n:\n\n\r\n"]
)
def test_a_cancelled_call_hangs_up_so_that_the_vendor_stops_writing(model, said):
    async def scenario(gateway):
        calling = asyncio.create_task(send(gateway, ask(model)))
        loop = asyncio.get_running_loop()
        with (await loop.sock_accept(listener))[0] as connection:
            await loop.sock_recv(connection, 65536)
            await loop.sock_sendall(connection, said)
            await asyncio.wait([calling], timeout=0.1)  # it reads what was said, and waits for more
            assert calling.cancel()
            while await loop.sock_recv(connection, 65536):  # until the scenario's deadline, if it stays open
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with_gateway(env_for(f"http://127.0.0.1:{listener.getsockname()[1]}"), scenario)
