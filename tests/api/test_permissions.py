"""Who is let in at all. tests/walk holds what each caller may then do."""

from accounts.models import User
from tests.api.calling import Api, key_of


def test_a_rivals_lists_hold_nothing_of_ours(agency, rival):
    agency.start(client=agency.client)
    theirs = Api(rival.owner)

    assert theirs.all_of("briefs/") == theirs.all_of("runs/") == []
    assert {client["id"] for client in theirs.all_of("clients/")} == {
        str(rival.client.id),
        str(rival.other_client.id),
    }


def test_only_a_living_key_is_let_in(agency, rival):
    key, api = key_of(agency.planner), Api()
    borrowed = key.replace(agency.id.hex, rival.id.hex)
    api.get("runs/", headers={"Authorization": f"bearer {key}"})

    for header in ("", "Bearer", f"Token {key}", f"Bearer {key}0", f"Bearer {borrowed}", "Bearer é\x00"):
        response = api.send("GET", "runs/", headers={"Authorization": header})
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer"), header

    User.objects.filter(pk=agency.planner.user_id).update(is_active=False)
    api.get("runs/", 401, headers={"Authorization": f"Bearer {key}"})


def test_a_browsers_session_is_no_key(agency):
    api = Api()
    api.client.force_login(User.objects.get(pk=agency.owner.user_id))

    assert api.get("runs/", 401)["code"] == "unauthenticated"
