from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from accounts.actors import Actor
from accounts.agencies import local_owner, owner_of, rename_agency
from accounts.errors import Refused
from accounts.keys import issue_key
from accounts.models import AuditEntry, Member, Role
from accounts.people.members import change_member, leave, remove_member
from accounts.people.table import permission_rows
from accounts.sign_in import local_sign_in_path
from config import ROOT
from tests.api.calling import Api, expect
from tests.web.visiting import visitor, words


def change(api, whom, status=200, **terms):
    return expect(api.send("PATCH", f"members/{whom.member_id}/", terms), status)


def test_the_docs_print_the_permission_table():
    lines = (
        (ROOT / "docs/agencies.md").read_text().split("| permission | allows one to |")[1].split("\n\n")[0]
    )
    heading, _, *rows = ([cell.strip() for cell in line.split("|")[:-1]] for line in lines.splitlines())
    assert heading == Role.values
    assert rows == [
        ["", f"`{name}`", allows, *("yes" * has for has in held)] for name, allows, held in permission_rows()
    ]


def test_an_owner_changes_limits_and_removes_on_the_web(agency):
    owner, page = visitor(agency.owner), f"/settings/members/{agency.planner.member_id}/"
    limited = {"role": "viewer", "only_clients": [agency.client.id]}
    assert "Viewer · only Douro Wheels" in words(owner.post(page, limited, follow=True))
    assert "only Douro" not in words(owner.post(page, limited | {"role": "admin"}, follow=True))

    planner, key = visitor(agency.planner), Api(agency.planner)
    assert "Removed" in words(owner.post(f"{page}remove/", follow=True))
    assert "You belong to no agency" in words(planner.get("/"), 403)
    key.get("members/", 401)
    with agency.owner.tenant():
        history = AuditEntry.objects.filter(action__startswith="member.").order_by("pk")
        assert [entry.action for entry in history] == [
            *["member.role_changed", "member.clients_changed"] * 2,
            "member.removed",
        ]


def test_staff_see_the_list_and_only_managers_change_it(agency, rival):
    viewer = visitor(agency.viewer)
    assert "/settings/invitations/" not in viewer.get("/settings/members/").text
    assert "/settings/invitations/" in visitor(agency.owner).get("/settings/members/").text
    assert viewer.get(f"/settings/members/{agency.planner.member_id}/").status_code == 403
    assert len(Api(agency.viewer).all_of("members/?limit=2")) == 5
    assert len(Api(agency.viewer).all_of("members/?role=owner")) == 2
    change(Api(agency.planner), agency.planner, 403, role="admin")
    change(Api(rival.owner), agency.planner, 404, nonsense=1)
    Api(agency.client_user).get("members/", 403)


def test_only_an_owner_makes_or_unmakes_an_owner(agency):
    admin = Api(agency.add("admin"))
    change(admin, agency.planner, 403, role="owner")
    change(admin, agency.owner, 403, role="admin")
    admin.delete(f"members/{agency.owner.member_id}/", 403)
    assert change(admin, agency.planner, role="admin")["role"] == "admin"
    assert change(Api(agency.owner), agency.planner, role="owner")["role"] == "owner"


def test_terms_that_make_no_sense_are_refused(agency, rival):
    owner, mine = Api(agency.owner), [str(agency.client.id)]
    change(owner, agency.client_user, 400, role="admin")
    change(owner, agency.planner, 400, role="client")
    change(owner, agency.planner, 400, role="admin", only_clients=mine)
    change(owner, agency.planner, 400, only_clients=[])
    change(owner, agency.planner, 400, only_clients=mine, all_clients=True)
    change(owner, agency.planner, 404, only_clients=[str(rival.client.id)])
    change(owner, agency.planner, only_clients=mine)
    assert change(owner, agency.planner, role="viewer")["only_clients"] == mine
    assert change(owner, agency.planner, all_clients=True)["only_clients"] is None


def test_anyone_but_the_last_owner_may_leave(agency):
    assert visitor(agency.viewer).post("/settings/members/leave/").status_code == 302
    with agency.founder.tenant():
        Api(key=issue_key(agency.founder, scopes=["read"])).delete("membership/", 403)
    Api(agency.founder).delete("membership/")

    last = Api(agency.owner)
    assert "needs an owner" in last.delete("membership/", 400)["message"]
    last.delete(f"members/{agency.owner.member_id}/", 400)
    change(last, agency.owner, 400, role="admin")
    assert [member["role"] for member in last.all_of("members/")] == ["owner", "member", "client"]


@pytest.mark.parametrize(
    "act",
    [
        lambda one, _: leave(one),
        lambda one, other: remove_member(one, other.member_id),
        lambda one, _: change_member(one, one.member_id, role="admin"),
    ],
    ids=["leave", "remove each other", "step down"],
)
def test_two_owners_at_once_leave_one(agency, act):
    together = Barrier(2)

    def attempt(one, other):
        try:
            with one.tenant():
                together.wait(30)
                act(one, other)
        except Refused:
            return False
        finally:
            connection.close()
        return True

    owners = [agency.founder, agency.owner]
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, owners, owners[::-1])) == [False, True]
    with agency.planner.tenant():
        assert Member.objects.filter(role="owner").count() == 1


def test_a_clients_user_is_sent_to_the_portal(agency):
    client = visitor(agency.client_user)
    assert client.get("/").headers["Location"] == "/portal/"
    assert client.get("/settings/members/").status_code == 403


def test_an_agency_named_like_anothers_id_does_not_stand_in_its_way(agency, rival):
    with rival.owner.tenant():
        rename_agency(rival.owner, str(agency.id))
    assert owner_of(str(agency.id)) == agency.founder


def test_the_local_owner_once_removed_stays_out(agency, monkeypatch):
    monkeypatch.setattr("accounts.agencies.LOCAL_AGENCY_ID", uuid4())
    first = local_owner()
    assert local_sign_in_path() != "/sign-in/"
    with first.tenant():
        heir = Actor.of(Member.objects.create(user_id=agency.owner.user_id, role="owner"), "cli")
        remove_member(heir, first.member_id)
    assert local_owner() == heir
    assert local_sign_in_path() == "/sign-in/"  # a person's own account is not opened unasked
    with heir.tenant():
        assert Member.objects.count() == 1
