"""Every route, as a stranger, a rival agency, a viewer and a client's user."""

import pytest
from django.urls import get_resolver

from provenance.facts import add_rate
from tests.api.calling import Api
from tests.api.table import COUNCIL, SEAT
from tests.departments.campaigns import MATTRESS
from tests.web.visiting import visitor

RUN = "/runs/{run}/"
CAMPAIGN = "/runs/{campaign}/"
READS = {
    "home": "/",
    "clients": "/clients/",
    "client": "/clients/{client}/",
    "run": RUN,
    "document": RUN + "document/",
    "chain": RUN + "figures/A1/",
    "download": RUN + "export/md/",
    "scenarios": RUN + "scenarios/",
    "rosters": "/rosters/",
    "check-in": "/runs/{council}/check-in/",
    "claims": CAMPAIGN + "claims/",
    "artifact": CAMPAIGN + "artifacts/copy/",
}
WRITES = {
    "home": ("/", {"text": "A brief", "rounds": 3}),
    "clients": ("/clients/", {"name": "New"}),
    "client": ("/clients/{client}/", {"statement": "CPM", "value": "EUR 7", "source": "A quote"}),
    "retire-fact": ("/facts/{fact}/retire/", {}),
    "run": (RUN, {"answer": "EUR 5,000"}),
    "stop-run": (RUN + "stop/", {}),
    "resume-run": (RUN + "resume/", {}),
    "finding": (RUN + "entries/A1/finding/", {"kind": "confirmed", "evidence": "A report"}),
    "scenarios": (RUN + "scenarios/?budget=1000", {"name": "Lean"}),
    "delete-scenario": (RUN + "scenarios/delete/", {"name": "Lean"}),
    "remarks": (RUN + "remarks/", {"kind": "question", "text": "What about rain?"}),
    "follow-ups": (RUN + "follow-ups/", {"text": "Why?"}),
    "check-in": ("/runs/{council}/check-in/", {"spend": 1000, "revenue": 4000, "conversions": 40}),
    "new-seat": ("/seats/new/", SEAT),
    "seat": ("/seats/{seat}/", SEAT),
    "delete-seat": ("/seats/{seat}/delete/", {}),
    "new-roster": ("/rosters/new/", {"name": "Usual"}),
    "roster": ("/rosters/{roster}/", {"name": "Usual"}),
    "delete-roster": ("/rosters/{roster}/delete/", {}),
    "campaign": (RUN + "campaign/", {}),
    "clear-claim": (CAMPAIGN + "claims/K1/clearance/", {"evidence": "A report", "wording": "It lasts."}),
    "withdraw-clearance": (CAMPAIGN + "claims/K1/withdrawal/", {"reason": "Recalled"}),
    "decide-point": (CAMPAIGN + "points/R1/decision/", {"reason": "On file"}),
    "rerun": (CAMPAIGN + "rerun/", {"department": "comms"}),
}
OPEN_TO_ALL = {"sign-in", "sign-in-link", "sign-out", "switch-agency"}


@pytest.fixture(scope="module")
def ids(finished, django_db_blocker):
    agency, edition = finished
    with django_db_blocker.unblock():
        api = Api(agency.planner)
        with agency.planner.tenant():
            fact = add_rate(agency.planner, agency.other_client, "Poster", "EUR 400", "A quote")
        return {
            "run": edition.run.id,
            "client": agency.other_client.id,
            "fact": fact.pk,
            "seat": api.post("seats/", SEAT, 201)["id"],
            "roster": api.post("rosters/", {"name": "Kept"}, 201)["id"],
            "council": agency.run(COUNCIL.read_text(), {"lean": True}, "council").run.id,
            "campaign": agency.run(MATTRESS, mode="campaign").run.id,
        }


def test_these_tables_hold_every_route():
    named = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert named == READS.keys() | WRITES.keys() | OPEN_TO_ALL


@pytest.mark.parametrize("route", READS)
def test_reading(route, ids, finished, rival):
    path, agency = READS[route].format(**ids), finished[0]
    assert visitor(agency.viewer).get(path).status_code == 200
    assert visitor(agency.client_user).get(path).status_code == 403
    assert visitor().get(path).url == "/sign-in/"
    theirs = visitor(rival.owner).get(path)
    assert theirs.status_code == (404 if "{" in READS[route] else 200)
    assert f"/runs/{ids['run']}" not in theirs.text
    assert f"/clients/{ids['client']}" not in theirs.text


@pytest.mark.parametrize("route", WRITES)
def test_writing(route, ids, finished, rival):
    (template, data), agency = WRITES[route], finished[0]
    path = template.format(**ids)
    assert visitor(agency.viewer).post(path, data).status_code == 403
    assert visitor(agency.client_user).post(path, data).status_code == 403
    assert visitor().post(path, data).url == "/sign-in/"
    if "{" in template:
        assert visitor(rival.owner).post(path, data).status_code == 404


def test_a_viewer_is_offered_nothing_that_would_be_refused(ids, finished, database):
    viewer = visitor(finished[0].viewer)
    for path in (
        "/",
        "/clients/",
        "/clients/{client}/",
        "/rosters/",
        CAMPAIGN + "claims/",
        RUN + "document/?budget=1000",
    ):
        html = viewer.get(path.format(**ids)).text
        assert html.count('method="post"') == 1  # signing out
        assert "/finding/" not in html
