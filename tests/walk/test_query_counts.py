"""No page and no list of the API asks the database more often when there are more rows to show."""

from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.agencies import user_with
from accounts.inbox.telling import tell_client, tell_staff
from accounts.models import Member
from tests.cast import BRIEF
from tests.joining.people import new_address
from tests.walk.api_routes import API_ROUTES, REAL_FIGURES
from tests.walk.pages import PAGES
from tests.walk.routes import NOTHING
from tests.walk.scene import CLIENT_WORD, RATE, SEAT

FILES = ("export/", "/save/", "/stream/")  # these read in batches, or for as long as there is more
WORD = "Xylem"  # only in what is added here, so that a search for it has room to grow
READS = [
    replace(route, request=route.request.replace("q=porto", f"q={WORD}"))
    for route in (*API_ROUTES, *PAGES)
    if route.method == "GET" and route.needs != NOTHING and not any(part in route.address for part in FILES)
]
LONG_ALREADY = ("GET audit/", "GET usage/", "GET reviews/")  # one row is set against a page of them
# Lists that the product fixes, or that belong to something finished.
FIXED = {"formats/", "vendor-keys/", "brand/files/", "runs/{run}/events/", "runs/{run}/passages/"}
ONE_FOR_EACH_WAIT = "runs/{asked}/client-questions/"


def test_query_counts_do_not_grow_with_the_rows(scene):
    add_one_of_everything(scene, 1)  # an empty list may skip a query
    before = read_everything(scene, cut_short=LONG_ALREADY)
    add_one_of_everything(scene, 2)
    after = read_everything(scene)

    grown = {read: (before[read][0], count) for read, (count, _) in after.items() if count > before[read][0]}
    assert not grown
    # A list that is no longer than it was would prove nothing.
    no_longer = {read for read, (_, rows) in after.items() if rows is not None and rows <= before[read][1]}
    assert {read.removeprefix("GET ") for read in no_longer} <= {*FIXED, ONE_FOR_EACH_WAIT}


def read_everything(scene, cut_short=()):
    """By request: its queries, and the rows in its reply if it is a list of the API."""
    found = {}
    for route in READS:
        caller = scene.callers["client" if route.needs == "portal" else "owner"]
        asked = replace(route, request=f"{route.request}?limit=1") if route.request in cut_short else route
        with CaptureQueriesContext(connection) as queries:
            response = scene.send(asked, caller)
        assert response.status_code == route.but.get(caller.name, 200), route.request
        rows = response.json().get("results") if response["Content-Type"] == "application/json" else None
        found[route.request] = len(queries), None if rows is None else len(rows)
    return found


def add_one_of_everything(scene, number):
    owner, name = scene.callers["owner"], f"{WORD} {number}"

    def post(address, body=None, status=201):
        return owner.api.post(*scene.fill([address, body], owner), status)

    add_to_agency(scene, post, name)
    file = SimpleUploadedFile(f"{name}.txt", f"{BRIEF} {name}.".encode())
    owner.api.upload(scene.fill("briefs/{uploaded}/versions/", owner), {"file": file})
    post("briefs/{brief}/versions/", {"budget": f"EUR {number}m"})
    post("runs/", {"brief": post("briefs/", {"text": BRIEF, "title": name, "client": CLIENT_WORD})["id"]})
    post("clients/{client}/facts/", RATE | {"statement": name})
    post("runs/{run}/whatif/", {"values": {"budget": number}, "name": name}, 200)
    post("runs/{council}/check-ins/", REAL_FIGURES)
    post("runs/{run}/passages/title/", {"text": "New" + "er" * number, "revision": number})
    version = {"version": owner.api.get(scene.fill("runs/{run}/approval/", owner))["version"]}
    scene.callers["admin"].api.post(scene.fill("runs/{run}/approval/", owner), version, 201)
    publication = scene.of_client["publication"] = post("runs/{run}/publication/", version)["id"]
    post("runs/{run}/share-links/", {})
    post("runs/{run}/comments/", {"text": name})
    client = scene.callers["client"].browser
    client.post(f"/portal/documents/{publication}/assumptions/A{number + 1}/", {"source": name})
    client.post("/portal/briefs/new/", {"text": BRIEF})


def add_to_agency(scene, post, name):
    agency = scene.agency
    for address, body in {"clients/": {}, "keys/": {}, "rosters/": {}, "seats/": SEAT}.items():
        post(address, body | {"name": name})
    post("invitations/", {"email": new_address(), "role": "viewer"})
    post("webhooks/", {"url": "{receiver}"})
    post("webhooks/{webhook}/deliveries/")
    with agency.owner.tenant():
        Member.objects.create(user=user_with(new_address()), role="member", only_clients=[agency.client.id])
    tell_staff(agency.id, "read", name, "/", agency.client.id)
    tell_client(agency.id, agency.client.id, name, "/portal/")
