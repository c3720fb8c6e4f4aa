"""Saving seats and rosters, through each door."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from debates.rosters.actions import LONGEST_MANDATE
from tests.api.calling import Api
from tests.rosters.keeping import BUYER, CORE, RETAIL, audited, patch
from tests.web.visiting import SCRIPT, words

LIFE = ["seat.added", "roster.added", "seat.changed", "roster.changed", "roster.deleted", "seat.deleted"]


def test_through_the_api(api, agency, buyer, retail):
    seat, roster = f"seats/{buyer['id']}/", f"rosters/{retail['id']}/"
    assert buyer == BUYER | {"id": buyer["id"], "key": f"own_{buyer['id']}"}
    assert (retail["seats"], retail["models"]) == ([*CORE, buyer["key"]], {"skeptic": "gemini:gemini-saved"})

    changed = patch(api, seat, {"name": "Grocer", "model": ""})
    assert api.all_of("seats/") == [changed] == [buyer | {"name": "Grocer", "model": ""}]
    assert patch(api, roster, {"is_default": True}) == api.get(roster) == retail | {"is_default": True}
    assert "Grocer sits on “Retail”" in api.delete(seat, 400)["message"]

    api.delete(roster)
    api.delete(seat)
    assert api.all_of("seats/") == api.all_of("rosters/") == []
    assert audited(agency) == [("api", action) for action in LIFE]


def test_through_the_command_line(obelus, agency, api):
    obelus("seats", "--add", "Retail Buyer", "--mandate", "Mind the [bold]shelf.")
    obelus("rosters", "--add", "Retail", "--seats", ",".join(RETAIL["seats"]), "--model", "chair=local:big")
    assert "Mind the [bold]shelf." in obelus("seats", "--change", "retail buyer", "--rename", "Grocer").out
    listing = obelus("rosters", "--change", "retail", "--default").out
    for shown in ("strategy (default)", "Media Planner, Grocer", "Chair=local:big"):
        assert shown in listing
    assert obelus("seats", "--json").json == api.all_of("seats/")
    assert obelus("rosters", "--json").json == api.all_of("rosters/")

    assert "sits on “Retail”" in obelus("seats", "--delete", "Grocer", status=2).err
    assert "This agency has: Retail" in obelus("rosters", "--delete", "Trade", status=2).err
    assert "goes with --add or --change" in obelus("seats", "--mandate", "Stray", status=2).err
    obelus("rosters", "--delete", "Retail")
    assert "saved none" in obelus("seats", "--delete", "Grocer").err
    assert audited(agency) == [("cli", action) for action in LIFE]


def test_through_the_web(planner, agency, api):
    planner.post("/seats/new/", BUYER)
    [buyer] = api.all_of("seats/")
    form = {"name": "Retail", "seats": [*CORE, buyer["key"]], "model-chair": "local:big"}
    planner.post("/rosters/new/?format=strategy", form | {"model-brand": "local:unticked"})
    [retail] = api.all_of("rosters/")
    seat, roster = f"/seats/{buyer['id']}/", f"/rosters/{retail['id']}/"
    assert retail["models"] == {"chair": "local:big"}
    assert 'value="local:big"' in planner.get(roster).text

    planner.post(seat, BUYER | {"name": "Grocer"})
    listing = words(planner.post(roster, form | {"is_default": "on"}, follow=True))
    assert "Strategist, Skeptic, Media Planner, Grocer" in listing
    assert "Default" in listing
    refused = planner.post(roster, form | {"name": "Kept", "seats": CORE})
    assert "4 to 9 different seats" in words(refused, 400)
    assert 'value="Kept"' in refused.text
    assert "first take it off Retail" in words(planner.get(seat))
    assert "sits on “Retail”" in words(planner.post(f"{seat}delete/"), 400)

    planner.post(f"{roster}delete/")
    assert "No seats of your own" in words(planner.post(f"{seat}delete/", follow=True))
    assert audited(agency) == [("web", action) for action in LIFE]


def test_what_was_typed_stays_text_in_every_page(api, planner):
    seat = api.post("seats/", {"name": 'B&Q\'s "buyer"', "mandate": f"</textarea>{SCRIPT}"}, 201)
    saved = {"name": '"><script>x', "seats": [*CORE, seat["key"]], "models": {"chair": f"local:{SCRIPT}"}}
    roster = api.post("rosters/", saved | {"is_default": True}, 201)
    assert SCRIPT in words(planner.get("/rosters/"))
    for path in ("/new/", "/rosters/", f"/seats/{seat['id']}/", f"/rosters/{roster['id']}/"):
        html = planner.get(path).text
        assert "B&amp;Q&#x27;s &quot;buyer&quot;" in html
        assert "<script>" not in html
        assert "<img" not in html


def test_a_seat_that_will_not_do_is_refused(api, buyer):
    for change, cause in [
        ({"name": " "}, "1 to 40 characters"),
        ({"name": "Top 10% Buyer"}, "no figure"),
        ({"name": "<b>"}, "bracket"),
        ({"name": "Gro\uffffcer"}, "plain words"),
        ({"name": buyer["key"]}, "will not do"),
        ({"name": "sceptic"}, "already a seat called Skeptic"),
        ({"name": "Chair"}, "already a seat called Chair"),
        ({"name": "member"}, "already a seat called Member"),
        ({"name": "RETAIL-BUYER"}, "already a seat called Retail Buyer"),
        ({"mandate": " "}, "The mandate is empty"),
        ({"mandate": "x" * (LONGEST_MANDATE + 1)}, "at most 1,500 characters"),
        ({"model": "gpt"}, "VENDOR:NAME"),
        ({"model": "openai:" + "x" * 200}, "at most 200"),
    ]:
        assert cause in api.post("seats/", BUYER | {"name": "Grocer"} | change, 400)["message"]
    assert api.all_of("seats/") == [buyer]


def test_a_roster_that_will_not_do_is_refused(api, retail, quiz):
    for change, cause in [
        ({"name": "RETAIL"}, "already a roster"),
        ({"name": ""}, "1 to 60"),
        ({"format": "sonnet"}, "no format 'sonnet'"),
        ({"format": "quiz"}, "Quiz format has no seats"),
        ({"seats": ["brand", "creative", "audience", "media_planner"]}, "needs the Skeptic"),
        ({"seats": [*CORE, "Nobody"]}, "no seat 'Nobody'"),
        ({"models": {"brand": "openai:gpt"}}, "no seat 'brand'"),
    ]:
        assert cause in api.post("rosters/", RETAIL | {"name": "Trade"} | change, 400)["message"]
    assert api.all_of("rosters/") == [retail]


def test_a_seat_taken_off_a_roster_takes_its_model_with_it(api, buyer, retail):
    roster = f"rosters/{retail['id']}/"
    patch(api, roster, {"models": {"Retail Buyer": "local:one", "chair": "local:two"}})
    assert patch(api, roster, {"seats": [*CORE, "brand"]})["models"] == {"chair": "local:two"}
    api.delete(f"seats/{buyer['id']}/")


@pytest.mark.parametrize(
    ("path", "bodies", "statuses"),
    [
        ("rosters/", [{"name": name, "is_default": True} for name in "ABC"], [201, 201, 201]),
        ("seats/", [BUYER] * 3, [201, 400, 400]),
    ],
)
def test_racing_requests_leave_one_default_and_one_of_a_name(api, agency, path, bodies, statuses):
    def save(caller, body):
        try:
            return caller.send("POST", path, body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(save, [Api(agency.planner) for _ in bodies], bodies)) == statuses
    assert sum(row.get("is_default", True) for row in api.all_of(path)) == 1
