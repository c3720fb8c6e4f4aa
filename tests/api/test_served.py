"""What needs a real server: Daphne alone, on the tests' database. With no worker, a run stays queued."""

import json
import os
import socket
import subprocess
import sys
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.db import connection

from config import ROOT
from config.environment import WEB_POOL
from runs.events import emit
from tests.api.calling import Api
from tests.cast import wait_until

CALLS_PER_MINUTE = 40


@dataclass
class Served:
    port: int
    pid: int
    log: Path

    def get(self, api, path, headers=None):
        http = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Authorization": f"Bearer {api.key}", "Connection": "close", **(headers or {})}
        http.request("GET", f"/api/v1/{path}", headers=headers)
        return http.getresponse()


@pytest.fixture(scope="module")
def served(django_db_setup, tmp_path_factory):
    log = tmp_path_factory.mktemp("daphne") / "output"
    env = {
        **os.environ,
        "OBELUS_PROCESS": "web",
        "OBELUS_API_CALLS_PER_MINUTE": str(CALLS_PER_MINUTE),
        "PGAPPNAME": "served",
    }
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("wb") as output:
        port, fd = listener.getsockname()[1], listener.fileno()
        command = [sys.executable, "-m", "daphne", "--fd", str(fd), "config.asgi:application"]
        process = subprocess.Popen(command, cwd=ROOT, env=env, pass_fds=[fd], stdout=output, stderr=output)
    yield Served(port, process.pid, log)
    process.kill()
    process.wait()
    assert "Traceback" not in log.read_text()


@pytest.fixture
def run(agency, api):
    queued = agency.start()
    yield queued
    api.send("POST", f"runs/{queued.id}/stop/")


def messages(response):
    """Each as its fields. A heartbeat has one, with no name."""
    fields = {}
    for line in map(bytes.decode, response):
        if line == "\n":
            yield fields
            fields = {}
        else:
            name, _, fields[name] = line.rstrip("\n").partition(": ")


def events(response):
    return (message for message in messages(response) if "event" in message)


def test_a_stream_is_live_resumes_and_ends_with_its_run(served, agency, api, run):
    address = f"runs/{run.id}/stream/"
    response = served.get(api, address, {"Accept": "text/event-stream"})
    assert (response.status, response.headers["Content-Type"]) == (200, "text/event-stream; charset=utf-8")
    live = messages(response)
    assert [next(live).get("id") for _ in range(3)] == [None, "1", None]  # with a heartbeat while it waits

    with agency.planner.tenant():
        emit(run.id, "notice", text="Ünï\n\nevent: end\ndata: {}")
    assert next(message for message in live if "id" in message)["event"] == "notice"
    api.post(f"runs/{run.id}/stop/")
    assert list(live)[-1] == {"event": "end", "data": '{"status": "stopped"}'}

    *resumed, _ = events(served.get(api, f"{address}?after=0", {"Last-Event-ID": "1"}))
    assert [message["id"] for message in resumed] == ["2", "3"]
    assert [json.loads(m["data"]) for m in resumed] == api.get(f"runs/{run.id}/events/?after=1")["results"]
    assert [m["event"] for m in events(served.get(api, f"{address}?after={10**30}"))] == ["end"]


def test_a_stream_is_refused_in_the_one_error_shape(served, api, rival, run):
    address = f"runs/{run.id}/stream/"

    assert json.load(served.get(Api(rival.owner), address))["error"]["code"] == "not_found"
    assert "Last-Event-ID" in json.load(served.get(api, address, {"Last-Event-ID": "x"}))["error"]["fields"]


def test_a_stream_stops_when_its_key_is_revoked(served, agency, run):
    owner = Api(agency.owner)
    made = owner.post("keys/", {"name": "Watcher", "scopes": []}, 201)
    live = events(served.get(Api(key=made["key"]), f"runs/{run.id}/stream/"))
    assert next(live)["id"] == "1"

    owner.delete(f"keys/{made['id']}/")
    with agency.planner.tenant():
        emit(run.id, "notice", text="Not for a revoked key")

    assert list(live) == []


def test_waiting_streams_hold_no_thread_or_connection(served, api, run):
    many = WEB_POOL["max_size"] + 10
    responses = [served.get(api, f"runs/{run.id}/stream/") for _ in range(many)]
    assert [next(events(response))["id"] for response in responses] == ["1"] * many

    def connections(query="%"):
        count = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'served' AND query LIKE %s"
        return connection.cursor().execute(count, [query]).fetchone()[0]

    assert connections() < many / 2
    assert len(list(Path(f"/proc/{served.pid}/task").iterdir())) < many
    wait_until(lambda: connections("LISTEN%") == 1)
    for response in responses:
        response.close()
    wait_until(lambda: connections("LISTEN%") == 0)  # so every stream saw its caller hang up


def test_a_limit_counts_the_calls_to_every_process(served, api):
    for _ in range(CALLS_PER_MINUTE - 1):
        api.client.get("/api/v1/clients/")

    assert [served.get(api, "clients/").status for _ in range(2)] == [200, 429]


def test_the_reference_makes_a_call_under_the_apps_policy(served, api, browser):
    page, errors = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((origin, "data:")) or errors.append(sent.url))
    origin = f"http://127.0.0.1:{served.port}"
    assert "default-src 'none'" in page.goto(f"{origin}/api/").headers["content-security-policy"]

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(api.key)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_placeholder("Filter by tag").fill("clients")  # so long a list is drawn only as it is scrolled
    page.locator("#operations-clients-list_clients .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.get_by_text("Douro Wheels").wait_for()

    assert errors == []
    licence = page.get_by_role("link", name="Apache License").get_attribute("href")
    assert "Apache License" in page.request.get(origin + licence).text()
