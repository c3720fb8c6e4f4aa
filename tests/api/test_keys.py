import re

import pytest

from accounts.models import ApiKey, AuditEntry, Member
from tests.api.calling import Api
from tests.cast import BRIEF
from tests.web.visiting import SCRIPT, visitor, words


@pytest.fixture
def owner(agency):
    return Api(agency.owner)


def key_from(api, **body):
    made = api.post("keys/", {"name": "CRM", **body}, 201)
    return made, Api(key=made["key"])


def test_a_key_is_shown_once_and_kept_nowhere(agency, owner):
    made, crm = key_from(owner)
    assert made["last_used_at"] is None
    crm.get("briefs/")

    listed = owner.get("keys/")["results"][0]
    assert listed == owner.get(f"keys/{made['id']}/")
    assert (listed["name"], listed["ends_with"], listed["scopes"]) == ("CRM", made["key"][-4:], None)
    assert listed["last_used_at"] >= listed["created_at"]
    with agency.owner.tenant():
        stored = [*ApiKey.objects.values(), *AuditEntry.objects.values()]
    assert made["key"].rpartition("_")[2] not in str([listed, stored])


def test_a_key_does_only_what_its_scopes_allow(owner):
    made, writer = key_from(owner, scopes=["write"])

    assert made["scopes"] == ["read", "write"]
    brief = writer.post("briefs/", {"text": BRIEF}, 201)
    assert "lacks the scope 'control'" in writer.post("runs/", {"brief": brief["id"]}, 403)["message"]
    writer.post("keys/", {"name": "More"}, 403)
    key_from(owner, scopes=[])[1].post("briefs/", {"text": BRIEF}, 403)


def test_a_key_cannot_make_a_stronger_one(owner):
    _, manager = key_from(owner, scopes=["manage"])

    assert "you lack 'control'" in manager.post("keys/", {"name": "X", "scopes": ["control"]}, 403)["message"]
    assert key_from(manager)[0]["scopes"] == ["read", "manage"]
    assert "scopes.0" in owner.post("keys/", {"name": "X", "scopes": ["portal"]}, 400)["fields"]


def test_a_revoked_key_stops_at_once_and_only_its_agency_can_revoke_it(owner, rival):
    made, crm = key_from(owner)
    address = f"keys/{made['id']}/"
    Api(rival.owner).delete(address, 404)
    crm.get("briefs/")

    owner.delete(address)
    owner.delete(address)

    assert crm.get("briefs/", 401)["code"] == "unauthenticated"
    assert owner.get(address)["revoked_at"]
    history = owner.get(f"audit/?subject={made['id']}")["results"]
    assert [entry["action"] for entry in history] == ["key.revoked", "key.issued"]


def test_a_key_follows_its_members_role_and_dies_with_them(agency, owner):
    admin = agency.add("admin")
    _, crm = key_from(Api(admin), scopes=["write"])
    crm.post("clients/", {"name": "Lello"}, 201)

    with agency.owner.tenant():
        Member.objects.filter(pk=admin.member_id).update(role="viewer")
    crm.post("clients/", {"name": "Bolhão"}, 403)
    with agency.owner.tenant():
        Member.objects.filter(pk=admin.member_id).delete()

    crm.get("clients/", 401)
    assert owner.get("audit/?action=client")["results"][0]["key_name"] == "CRM"


def test_the_page_makes_lists_and_revokes_a_key(agency):
    browser = visitor(agency.owner)
    assert "No keys yet" in words(browser.get("/settings/keys/"))
    assert "This field is required" in words(browser.post("/settings/keys/", {"name": " "}), 400)

    made = browser.post("/settings/keys/", {"name": SCRIPT, "scopes": ["control"]})
    key = re.search(r"obelus_\w{40,}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    Api(key=key).get("runs/")

    listed = browser.get("/settings/keys/")
    assert key not in listed.text
    assert SCRIPT not in listed.text
    assert f"{SCRIPT} obelus_…{key[-4:]} read, control" in words(listed)
    revoke = re.search(r"/settings/keys/[^/]+/revoke/", listed.text)[0]
    assert "is revoked" in words(browser.post(revoke, follow=True))
    Api(key=key).get("runs/", 401)


def test_the_command_makes_lists_and_revokes_a_key(obelus):
    key = obelus("key", "--name", "Nightly report", "--scopes", "write,control").out.strip()
    Api(key=key).get("runs/")

    row = obelus("key", "--list").out.splitlines()[-1].split()
    assert row[1:5] == ["Nightly", "report", key[-4:], "read,write,control"]
    assert "There is no scope 'all'" in obelus("key", "--scopes", "all", status=2).err
    assert "There is no API key" in obelus("key", "--revoke", "", status=2).err
    obelus("key", "--revoke", row[0])
    Api(key=key).get("runs/", 401)
