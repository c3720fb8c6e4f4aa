import pytest

from accounts.agencies import local_owner
from accounts.models import AuditEntry, Organisation, User
from accounts.sign_in import sign_in_path
from tests.joining.people import (
    browser,
    code_from,
    is_signed_in,
    joined,
    link_for,
    new_address,
    sign_in,
    turn_on_two_factor,
    with_password,
)
from tests.web.visiting import words


@pytest.fixture
def newcomer(obelus):
    """An operator who has followed a one-time link, and has no second factor yet."""
    obelus("operator", "add", email := new_address(), as_agency=False)
    client = browser()
    client.user = User.objects.get(email=email)
    assert client.get(sign_in_path(client.user.id)).url == "/operator/"
    return client


@pytest.fixture
def operator(newcomer):
    secret, _ = turn_on_two_factor(newcomer)
    newcomer.post("/accounts/2fa/confirm/", {"code": code_from(secret)})
    return newcomer


def may_use_keys(agency):
    with agency.owner.tenant():
        return Organisation.objects.get().may_use_operator_keys


@pytest.mark.parametrize("path", ["/operator/", "/operator/accounts/user/", "/operator/login/"])
def test_nobody_else_gets_in(agency, path):
    assert browser().get(path, follow=True).redirect_chain[-1][0].startswith("/sign-in/")
    assert browser(agency.owner).get(path, follow=True).status_code == 404


def test_it_needs_a_second_factor_in_this_session(newcomer, obelus):
    assert newcomer.get("/operator/").url == "/accounts/2fa/on/"
    secret, _ = turn_on_two_factor(newcomer)
    confirm = newcomer.get("/operator/").url
    assert "People and agencies" in words(newcomer.post(confirm, {"code": code_from(secret)}, follow=True))
    obelus("operator", "remove", newcomer.user.email, as_agency=False)
    assert newcomer.get("/operator/").status_code == 404


def test_it_shows_people_and_agencies_and_none_of_their_work(operator, agency):
    run = agency.start(title="A secret launch")
    assert agency.name in words(operator.get("/operator/accounts/organisation/", {"q": agency.name}))
    person = operator.get(f"/operator/accounts/user/{agency.planner.user_id}/change/")
    assert f"{agency.name} (member)" in words(person)
    assert operator.get("/operator/accounts/client/").status_code == 404
    assert operator.get(f"/runs/{run.id}/").status_code == 403
    assert operator.get(f"/operator/accounts/organisation/{agency.id}/delete/").status_code == 403


def test_the_operators_keys_are_withdrawn_and_allowed_on_the_record(operator, agency, rival, obelus):
    obelus("operator", "deny-keys", agency.name, as_agency=False)
    assert (may_use_keys(agency), may_use_keys(rival)) == (False, True)
    operator.post(f"/operator/accounts/organisation/{agency.id}/change/", {"may_use_operator_keys": "on"})
    operator.post(f"/operator/accounts/organisation/{rival.id}/change/")
    assert (may_use_keys(agency), may_use_keys(rival)) == (True, False)
    obelus("operator", "allow-keys", rival.id, as_agency=False)
    assert may_use_keys(rival)
    with agency.owner.tenant():
        history = AuditEntry.objects.filter(action__startswith="operator_keys").order_by("pk")
        assert [entry.door for entry in history] == ["cli", "operator"]


def test_the_local_agency_always_has_them(operator, obelus):
    local = local_owner().organisation_id
    assert "always" in obelus("operator", "deny-keys", local, status=2, as_agency=False).err
    page = f"/operator/accounts/organisation/{local}/change/"
    assert "May use operator keys" in words(operator.get(page))
    assert operator.post(page).status_code == 403


def test_a_person_is_switched_off_or_has_their_credentials_cleared(operator, agency):
    planner, viewer = (sign_in(with_password(actor)) for actor in (agency.planner, agency.viewer))
    operator.post(f"/operator/accounts/user/{agency.planner.user_id}/change/")
    assert (is_signed_in(planner), is_signed_in(viewer)) == (False, True)
    operator.post("/operator/accounts/user/", {"action": "clear", "_selected_action": agency.viewer.user_id})
    assert not is_signed_in(viewer)


def test_an_account_made_by_an_inviter_is_not_made_an_operator_with_its_password(operator, rival):
    inviter = joined(link_for(rival.owner, email := new_address()))
    page = f"/operator/accounts/user/{User.objects.get(email=email).id}/change/"
    operator.post(page, {"is_active": "on", "is_operator": "on"})
    assert User.objects.get(email=email).is_operator
    assert not is_signed_in(inviter)


def test_a_second_agency_of_one_name_is_refused(obelus, agency):
    twin = f" {agency.name.upper()} "
    assert "already" in obelus("agency", twin, "--owner", new_address(), status=2, as_agency=False).err


def test_the_operator_signs_people_out_and_switching_off_does_so_for_good(operator, agency):
    email, page = with_password(agency.planner), f"/operator/accounts/user/{agency.planner.user_id}/change/"
    client = sign_in(email)
    action = {"action": "sign_out", "_selected_action": agency.planner.user_id, "index": 0}
    operator.post("/operator/accounts/user/", action)
    assert not is_signed_in(client)

    client = sign_in(email)
    assert [operator.post(page, form).status_code for form in ({}, {"is_active": "on"})] == [302, 302]
    assert not is_signed_in(client)
