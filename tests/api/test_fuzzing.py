"""A quick pass by default. For a long one, set OBELUS_TEST_EXAMPLES, and OBELUS_TEST_SEED for another."""

import os
import socket
from ipaddress import ip_network

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from config import ROOT
from tests.api.calling import Api
from tests.api.fuzzing import SENSIBLE, Fuzzer, rolled_back
from tests.cast import BRIEF
from tests.departments.campaigns import MATTRESS

IS_LONG = "OBELUS_TEST_EXAMPLES" in os.environ
EXAMPLES = int(os.environ.get("OBELUS_TEST_EXAMPLES", "3"))
SEED = int(os.environ.get("OBELUS_TEST_SEED", "1"))

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")


@pytest.fixture
def offline(monkeypatch):
    """A made-up address in a body is never looked up or called. The simulator is on loopback."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def only_loopback(host):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "The test is offline")

    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *more, **named: only_loopback(host) or resolve(host, *more, **named),
    )
    monkeypatch.setattr(socket.socket, "connect", lambda own, to: only_loopback(to[0]) or connect(own, to))


@pytest.fixture
def receiver(settings):
    """An address for a webhook: a port of the test's own, to which nothing is sent."""
    settings.OBELUS_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"


@pytest.fixture
def scene(request, database):
    if not IS_LONG:
        return request.getfixturevalue("finished")
    agency = request.getfixturevalue("agency")
    agency.run(
        (ROOT / "samples/meal-kits-council.txt").read_text(), {"lean": True}, "council", client=agency.client
    )
    agency.run(MATTRESS, {}, "campaign", client=agency.client)
    agency.run("We sell bikes.")  # which waits for an answer
    return agency, agency.run(client=agency.client)


def test_schemathesis_finds_no_fault_and_no_mismatch(scene, offline, receiver):
    agency, edition = scene
    api = Api(agency.owner)
    with rolled_back():
        api.post(f"runs/{edition.run.id}/whatif/", {"values": {"A1": 7}, "name": "Lean"})
        api.post(
            f"clients/{agency.client.id}/facts/",
            {"statement": "CPM", "value": "EUR 7", "source": "Card"},
            201,
        )
        api.post("seats/", {"name": "Retailer", "mandate": "You speak for the shops."}, 201)
        api.post("rosters/", {"name": "Usual"}, 201)
        api.post("invitations/", {"email": "rui@example.com", "role": "member"}, 201)
        webhook = api.post("webhooks/", {"url": receiver}, 201)
        api.post(f"webhooks/{webhook['id']}/deliveries/", None, 201)
        api.upload("briefs/", {"file": SimpleUploadedFile("brief.txt", BRIEF.encode())})
        api.send("PUT", "vendor-keys/openai/", {"key": SENSIBLE["key"]})
        fuzzer = Fuzzer(agency.owner, api, EXAMPLES, SEED)
        fuzzer.try_every_operation()

    print(
        *(f"Never succeeded: {label} {seen}" for label, seen in fuzzer.statuses.items() if min(seen) >= 400),
        sep="\n",
    )
    if fuzzer.faults:
        pytest.fail("\n\n".join(f"{fault}\n{how}" for fault, how in fuzzer.faults.items()), pytrace=False)
    succeeded = [label for label, seen in fuzzer.statuses.items() if min(seen) < 400]
    assert len(succeeded) > len(fuzzer.statuses) / 4  # or the key or the objects were never accepted
