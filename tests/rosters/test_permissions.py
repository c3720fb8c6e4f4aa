"""The routes for seats and rosters, as a stranger, a rival agency, a viewer and a client's user."""

from tests.api.calling import Api
from tests.cast import BRIEF
from tests.rosters.keeping import BUYER, CORE, RETAIL
from tests.web.visiting import visitor, words


def test_pages(agency, rival, api, buyer, retail):
    viewer, client, outsider = map(visitor, (agency.viewer, agency.client_user, rival.owner))
    owned = [f"/seats/{buyer['id']}/", f"/rosters/{retail['id']}/"]
    forms = ["/seats/new/", "/rosters/new/", *owned]
    requests = [(method, path) for path in forms for method in ("GET", "POST")]
    for method, path in [*requests, *(("POST", f"{path}delete/") for path in owned)]:
        assert viewer.generic(method, path).status_code == 403
        assert client.generic(method, path).status_code == 403
        assert visitor().generic(method, path).url.startswith("/sign-in/")
        if "new" not in path:
            assert outsider.generic(method, path).status_code == 404

    listing = viewer.get("/rosters/")
    assert BUYER["mandate"] in words(listing)
    assert not [path for path in forms if path in listing.text]
    assert client.get("/rosters/").status_code == 403
    assert "Retail" not in words(outsider.get("/rosters/")) + words(outsider.get("/new/"))
    assert (api.all_of("seats/"), api.all_of("rosters/")) == ([buyer], [retail])


def test_calls(agency, rival, api, buyer, retail):
    callers = [Api(agency.viewer), Api(agency.client_user), Api(rival.owner), Api()]
    calls = [("GET", path, None, [200, 403, 200, 401]) for path in ("formats/", "seats/", "rosters/")]
    calls += [
        ("POST", "seats/", BUYER, [403, 403, 201, 401]),
        ("POST", "rosters/", RETAIL, [403, 403, 201, 401]),
    ]
    for path in (f"seats/{buyer['id']}/", f"rosters/{retail['id']}/"):
        calls += [
            ("GET", path, None, [200, 403, 404, 401]),
            ("PATCH", path, {"name": "Taken"}, [403, 403, 404, 401]),
            ("DELETE", path, None, [403, 403, 404, 401]),
        ]
    for method, path, body, statuses in calls:
        assert [caller.send(method, path, body).status_code for caller in callers] == statuses, (method, path)
    assert (api.all_of("seats/"), api.all_of("rosters/")) == ([buyer], [retail])


def test_a_rival_cannot_seat_what_another_agency_saved(rival, buyer, retail):
    theirs = Api(rival.planner)
    run = {"brief": theirs.post("briefs/", {"text": BRIEF}, 201)["id"]}
    assert "no seat" in theirs.post("runs/", run | {"roster": [*CORE, buyer["key"]]}, 400)["message"]
    assert "This agency has: none" in theirs.post("runs/", run | {"saved_roster": "Retail"}, 404)["message"]
