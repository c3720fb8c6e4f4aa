"""Nothing here is sent anywhere but to the test's own server: every lookup is answered by the test."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address, ip_network

import pytest
from django.utils import timezone
from django_q.models import Schedule
from standardwebhooks import Webhook as Verifier

from accounts.errors import Refused
from runs.actions import stop_run
from tests.api.calling import Api
from tests.web.visiting import visitor
from webhooks import addresses, queueing, sending
from webhooks.models import Delivery, Webhook


@pytest.fixture
def dns(monkeypatch):
    """Set `dns[:]` to what every name resolves to."""
    answers = ["127.0.0.1"]
    monkeypatch.setattr(addresses, "resolve", lambda _: list(map(ip_address, answers)))
    return answers


@pytest.fixture
def receiver(dns, settings, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append((dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    monkeypatch.setattr(queueing, "async_task", lambda *_: None)  # the test is the worker
    settings.OBELUS_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status, server.url = [], 204, f"http://hooks.test:{server.server_port}/in"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def work(agency):
    with agency.owner.tenant():
        pending = list(Delivery.objects.filter(status="pending").order_by("created_at"))
    for delivery in pending:
        sending.attempt(str(agency.id), str(delivery.id))


def test_an_event_is_signed_and_goes_only_to_those_who_asked(agency, rival, receiver):
    hook = Api(agency.owner).post(
        "webhooks/", {"url": receiver.url, "events": ["run.status.stopped", "brief"]}, 201
    )
    Api(rival.owner).post("webhooks/", {"url": receiver.url}, 201)
    run = agency.start()
    with agency.planner.tenant():
        stop_run(agency.planner, run.id)
    for _ in range(2):
        work(agency)
        work(rival)

    added, stopped = (Verifier(hook["secret"]).verify(body, headers) for headers, body in receiver.received)
    assert (added["type"], stopped["type"]) == ("brief.added", "run.status.stopped")
    assert stopped["data"]["run"] == str(run.id)
    assert receiver.received[0][0]["Host"] == f"hooks.test:{receiver.server_port}"
    with agency.owner.tenant():
        assert hook["secret"].encode() not in bytes(Webhook.objects.get().sealed_secret)


def test_a_failure_is_retried_with_back_off_and_logged(agency, receiver, monkeypatch):
    api, receiver.status = Api(agency.owner), 307
    log = f"webhooks/{api.post('webhooks/', {'url': receiver.url}, 201)['id']}/deliveries/"
    ping, start = api.post(log, {}, 201), timezone.now()
    work(agency)
    work(agency)
    assert len(receiver.received) == 1  # the redirect was not followed, and the retry is not yet due
    assert Schedule.objects.get(name__contains=ping["id"]).next_run >= start + sending.BACK_OFF[0]

    for days in range(1, len(sending.BACK_OFF) + 3):
        with monkeypatch.context() as later:
            later.setattr(timezone, "now", lambda days=days: start + timedelta(days=2 * days))
            work(agency)
    [failed] = api.all_of(log)
    assert (failed["state"], [a["outcome"] for a in failed["attempts"]]) == ("failed", ["HTTP 307"] * 9)
    assert {headers["webhook-id"] for headers, _ in receiver.received} == {ping["id"]}
    assert not Schedule.objects.filter(name__contains=ping["id"]).exists()

    receiver.status = 200
    api.post(f"{log}{ping['id']}/again/", {})
    work(agency)
    assert api.all_of(log)[0]["state"] == "delivered"


def test_an_address_is_checked_again_at_each_attempt(agency, receiver, settings):
    api = Api(agency.owner)
    log = f"webhooks/{api.post('webhooks/', {'url': receiver.url}, 201)['id']}/deliveries/"
    settings.OBELUS_WEBHOOK_NETWORKS = []
    api.post(log, {}, 201)
    work(agency)
    assert receiver.received == []
    assert "private address" in api.all_of(log)[0]["attempts"][0]["outcome"]


@pytest.mark.parametrize(
    "private",
    [
        "127.0.0.1", "10.0.0.7", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1",
        "fd00::1", "fe80::1", "fec0::1", "::ffff:10.0.0.7", "64:ff9b::a00:7", "2002:a00:7::",
    ],
)  # fmt: skip
def test_one_private_address_among_public_ones_is_refused(dns, private):
    url, dns[:] = addresses.read_url("https://hooks.test/"), ["11.0.0.1"]
    assert str(addresses.address_for(url)) == "11.0.0.1"
    dns.append(private)
    with pytest.raises(Refused, match="private address"):
        addresses.address_for(url)


def test_the_page_shows_a_secret_once_and_says_what_is_wrong_with_an_address(agency, receiver, dns):
    owner, page = visitor(agency.owner), "/settings/webhooks/"
    assert "whsec_" in owner.post(page, {"url": receiver.url, "events": "run.status, claim"}).text
    assert "whsec_" not in owner.get(page).text
    dns[:] = ["11.0.0.1"]
    for url, fault in [
        ("http://hooks.test/", "must use https"),
        ("https://me:pw@hooks.test/", "no name or password"),
    ]:
        assert fault in owner.post(page, {"url": url, "events": "claim"}).text
    assert visitor(agency.planner).get(page).status_code == 403
