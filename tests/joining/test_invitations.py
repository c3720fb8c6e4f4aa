import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.actors import memberships_of
from accounts.joining import invitations
from accounts.joining.models import Invitation
from accounts.models import AuditEntry, Member, User
from accounts.sign_in import sign_in_path
from tests.api.calling import Api
from tests.joining.people import (
    OTHER_PASSWORD,
    PASSWORD,
    browser,
    is_signed_in,
    joined,
    link_for,
    link_in,
    new_address,
    reset_password,
    sign_in,
    with_password,
)
from tests.web.visiting import words

PAGE = "/settings/invitations/"


def memberships(email):
    return {member.organisation_id: member for member in memberships_of(User.objects.get(email=email))}


def test_a_copied_link_works_once_before_mail_is_set_up(agency, no_mail, capsys):
    owner, email = browser(agency.owner), new_address()
    made = owner.post(PAGE, {"email": email.upper(), "role": "viewer", "only_clients": [agency.client.id]})
    assert "pass it on yourself" in words(made)
    link, token = re.search(r'value="(http://localhost/accounts/invitation/(\w+)/)"', made.text).groups()
    assert f"Join {agency.name}" in words(browser().get(link))
    assert "too short" in words(browser().post(link, {"password": "short"}), 400)
    assert agency.name in words(joined(link).get("/"))
    member = memberships(email)[agency.id]
    assert (member.role, member.only_clients) == ("viewer", [agency.client.id])
    assert "used already" in words(browser().get(link), 404)
    with agency.owner.tenant():
        history = list(AuditEntry.objects.filter(action__startswith="invitation").order_by("pk").values())
        kept = f"{history} {list(Invitation.objects.values())} {capsys.readouterr()}"
    assert [entry["action"] for entry in history] == ["invitation.sent", "invitation.accepted"]
    assert token[32:] not in kept + owner.get(PAGE).text


def test_a_clients_user_joins_from_the_mail_and_lands_on_the_portal(agency, mailoutbox):
    email = new_address()
    browser(agency.owner).post(PAGE, {"email": email, "role": "client", "client": agency.client.id})
    assert mailoutbox[0].to == [email]
    assert browser().post(link_in(mailoutbox[0]), {"password": PASSWORD}).url == "/portal/"
    assert memberships(email)[agency.id].client_id == agency.client.id


def test_the_link_never_opens_an_account_that_exists(agency, rival):
    email = with_password(rival.planner)
    link = link_for(agency.owner, email)
    for holder in (browser(), browser(agency.owner)):
        assert email in words(holder.post(link, {"password": OTHER_PASSWORD}))
    assert not is_signed_in(sign_in(email, OTHER_PASSWORD))
    client = sign_in(email)
    assert "Accept the invitation" in words(client.get(link))
    assert set(memberships(email)) == {rival.id}
    assert agency.name in words(client.post(link, follow=True))
    assert set(memberships(email)) == {rival.id, agency.id}
    again = sign_in(email)
    assert "Which agency?" in words(again.get(again.answer.url))


def test_an_account_made_by_an_inviter_inherits_no_later_invitation(agency, rival, mailoutbox):
    email = new_address()
    inviter = joined(link_for(rival.owner, email) + "?proof=guessed")
    link = link_for(agency.owner, email, "owner")
    assert agency.name not in words(inviter.get("/accounts/"))
    reset_password(email, mailoutbox)
    sign_in(email, OTHER_PASSWORD).post(link)
    assert agency.id in memberships(email)
    assert not is_signed_in(inviter)


@pytest.mark.parametrize("command", ["agency", "operator", "login"])
def test_nor_what_the_operator_gives_its_address(rival, obelus, command):
    email = new_address()
    inviter = joined(link_for(rival.owner, email))
    arguments = {"agency": [email, "--owner", email], "operator": ["add", email], "login": [email]}[command]
    output = obelus(command, *arguments, as_agency=False)
    if command == "login":
        browser().get(output.out.strip())
    else:
        assert "password is cleared" in output.err
    assert not is_signed_in(inviter)
    assert not is_signed_in(sign_in(email))


def test_an_account_made_from_the_mail_keeps_its_password(agency, mailoutbox):
    link_for(agency.owner, email := new_address())
    joined(link_in(mailoutbox[0]))
    browser().get(sign_in_path(User.objects.get(email=email).id))
    assert is_signed_in(sign_in(email))


@pytest.mark.parametrize("end", ["revoked", "replaced", "expired", "inviter demoted", "inviter gone"])
def test_a_link_stops_working(agency, end):
    link = link_for(agency.owner, email := new_address())
    with agency.founder.tenant():
        inviter = Member.objects.filter(pk=agency.owner.member_id)
        revoke = f"{PAGE}{Invitation.objects.get().id}/revoke/"
        {
            "revoked": lambda: browser(agency.founder).post(revoke),
            "replaced": lambda: link_for(agency.founder, email),
            "expired": lambda: Invitation.objects.update(expires_at=timezone.now()),
            "inviter demoted": lambda: inviter.update(role="member"),
            "inviter gone": inviter.delete,
        }[end]()
    assert "Ask whoever sent it" in words(browser().post(link, {"password": PASSWORD}), 404)
    assert not User.objects.filter(email=email).exists()


def test_a_link_that_is_changed_is_no_good(agency, rival):
    link = link_for(agency.owner, new_address())
    for wrong in (link.replace(agency.id.hex, rival.id.hex), link[:-2] + "/", "/accounts/invitation/x/"):
        assert browser().get(wrong).status_code == 404


def test_of_two_who_accept_at_once_one_gets_in(agency):
    link, together = link_for(agency.owner, new_address()), Barrier(2)

    def accept(password):
        client = browser()
        together.wait()
        client.post(link, {"password": password})
        try:
            return is_signed_in(client)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(accept, [PASSWORD, OTHER_PASSWORD])) == [False, True]


def test_the_api_invites_lists_and_revokes(agency, rival):
    api = Api(agency.owner)
    first, second = (api.post("invitations/", {"email": new_address(), "role": "admin"}, 201) for _ in "12")
    joined(first["link"])
    Api(rival.owner).delete(f"invitations/{second['id']}/", 404)
    assert [row["id"] for row in api.all_of("invitations/?status=waiting")] == [second["id"]]
    api.delete(f"invitations/{second['id']}/")
    api.delete(f"invitations/{first['id']}/", 400)
    assert [row["status"] for row in api.all_of("invitations/?limit=1")] == ["revoked", "accepted"]
    assert "link" not in api.get(f"invitations/{first['id']}/")
    api.get("invitations/?status=lost", 400)


def test_nobody_hands_out_more_than_they_hold(agency):
    admin, body = Api(agency.add("admin")), {"email": new_address(), "role": "owner"}
    assert "Only an owner" in admin.post("invitations/", body, 403)["message"]
    owners = Api(agency.owner).post("invitations/", body, 201)
    admin.delete(f"invitations/{owners['id']}/", 403)
    admin.post("invitations/", body | {"role": "viewer"}, 403)
    Api(agency.planner).post("invitations/", body | {"role": "viewer"}, 403)
    assert browser(agency.planner).get(PAGE).status_code == 403


def test_the_form_drops_what_was_ticked_under_another_role(agency):
    ticked = {"client": agency.client.id, "only_clients": [agency.client.id]}
    browser(agency.owner).post(PAGE, {"email": new_address(), "role": "admin", **ticked})
    with agency.owner.tenant():
        assert list(Invitation.objects.values_list("role", "client", "only_clients")) == [
            ("admin", None, None)
        ]


def test_bad_terms_are_named(agency, rival, monkeypatch):
    api, ours = Api(agency.owner), str(agency.client.id)

    def refusal(status=400, **terms):
        return api.post("invitations/", {"email": new_address(), "role": "member"} | terms, status)["message"]

    assert "not an email address" in refusal(email="owner@localhost")
    assert "belongs to this agency" in refusal(email=with_password(agency.viewer))
    assert "which client" in refusal(role="client")
    assert "Only a client's user" in refusal(client_id=ours)
    assert "can be limited" in refusal(role="owner", only_clients=[ours])
    assert "at least one" in refusal(only_clients=[])
    assert "no client" in refusal(404, only_clients=[str(rival.client.id)])
    monkeypatch.setattr(invitations, "MOST_IN_A_DAY", 0)
    assert "tomorrow" in refusal()
