import os
import resource
import signal
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from config.supervision.tether import OPEN_FILES
from tests.config.processes import (
    assert_refused,
    descendants,
    is_alive,
    living_processes,
    run_obelus,
    server_pid,
    wait_for,
)


def get(url, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=60)
    connection.request("GET", parts.path, headers=headers)
    with connection.getresponse() as response:
        response.read()
    connection.close()
    return response


def survivors(processes):
    return {process.pid for process in processes} & {process.pid for process in living_processes()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_a_signal_stops_all_that_up_started(stack, stop):
    up = stack()
    started = descendants(up.process.pid)
    assert server_pid(up.env["OBELUS_HOME"]) in survivors(started)
    up.process.send_signal(stop)
    assert up.process.wait(60) == 0
    assert not survivors(started)
    assert len(up.output.splitlines()) == 3


def test_it_serves_on_loopback_under_a_strict_policy_and_login_knows_where(stack):
    up = stack()
    assert up.url.startswith("http://127.0.0.1:")
    page = get(up.sign_in_link)
    assert page.status in (200, 302)
    assert "script-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert get(f"{up.url}/healthz", Host="elsewhere.example").status == 400
    assert run_obelus("login", env=up.env).stdout.startswith(f"{up.url}/sign-in/")
    assert get(f"{up.url}/healthz").status == 200  # `login` left the database running


def test_children_do_not_outlive_a_killed_up_and_the_next_takes_over(stack):
    first = stack()
    children = [process for process in descendants(first.process.pid) if "supervision" in process.command]
    server = server_pid(first.env["OBELUS_HOME"])
    assert children
    first.process.kill()
    wait_for(lambda: not survivors(children))

    second = stack(env=first.env, arguments=("up", "--port", str(urlsplit(first.url).port)))
    assert server_pid(second.env["OBELUS_HOME"]) == server
    second.stop()
    wait_for(lambda: not is_alive(server))


def test_a_web_app_that_ends_comes_back_on_the_same_port_with_room_for_many_sockets(stack):
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, usual[1]))  # as a shell gives
    try:
        up = stack()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
    web = next(process for process in descendants(up.process.pid) if "tether web" in process.command)
    assert resource.prlimit(web.pid, resource.RLIMIT_NOFILE)[0] == min(OPEN_FILES, usual[1])
    os.kill(web.pid, signal.SIGTERM)
    wait_for(lambda: "The web app stopped; restarting." in up.output)
    assert get(f"{up.url}/healthz").status == 200


def test_a_port_in_use_is_named(database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert_refused(run_obelus("up", "--port", port), port, "in use", "--port")


def test_another_address_needs_production_mode(database):
    assert_refused(run_obelus("up", "--port", "0", "--host", "127.0.0.2"), "OBELUS_URL")
