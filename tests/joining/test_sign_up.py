from accounts.actors import memberships_of
from accounts.models import User
from tests.joining.people import (
    OTHER_PASSWORD,
    PASSWORD,
    browser,
    is_signed_in,
    link_in,
    new_address,
    sign_in,
    with_password,
)
from tests.web.visiting import words

PAGE = "/accounts/signup/"


def test_sign_up_is_closed_unless_it_is_opened(agency, no_mail):
    form = {"email": new_address(), "agency": "Lusa", "password": PASSWORD}
    for client in (browser(), browser(agency.planner)):
        assert "Sign-up is closed" in words(client.post(PAGE, form), 403)
    assert not User.objects.filter(email=form["email"]).exists()


def test_with_mail_only_the_mailbox_learns_who_has_an_account(agency, open_sign_up, mailoutbox):
    known, new = with_password(agency.planner), new_address()
    first, second = (
        words(browser().post(PAGE, {"email": email})).replace(email, "") for email in (known, new)
    )
    assert first == second
    assert "has an account already" in mailoutbox[0].body

    link = link_in(mailoutbox[1])
    assert "Lusa" in words(browser().post(link, {"agency": "Lusa", "password": PASSWORD}, follow=True))
    (member,) = memberships_of(User.objects.get(email=new))
    assert (member.role, member.organisation.may_use_operator_keys) == ("owner", False)
    assert "already" in words(browser().post(link, {"agency": "Again", "password": OTHER_PASSWORD}), 400)
    assert "cut short" in words(browser().get(link[:-3] + "/"), 404)


def test_without_mail_it_takes_one_form(agency, open_sign_up, no_mail):
    form = {"email": new_address(), "agency": "x" * 201, "password": OTHER_PASSWORD}
    assert "A name needs" in words(browser().post(PAGE, form), 400)
    form["agency"] = "Lusa"
    assert "Lusa" in words(browser().post(PAGE, form, follow=True))
    for taken in (with_password(agency.planner), "owner@localhost"):
        assert browser().post(PAGE, form | {"email": taken}).status_code == 400
        assert not is_signed_in(sign_in(taken, OTHER_PASSWORD))


def test_sign_ups_from_one_place_are_limited(open_sign_up):
    client = browser()
    assert [client.post(PAGE).status_code for _ in range(21)] == [400] * 20 + [429]
