import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from accounts.joining.urls import PAGES
from accounts.models import User
from accounts.sign_in import sign_in_path
from config import environment
from tests.joining.people import (
    OTHER_PASSWORD,
    PASSWORD,
    browser,
    is_signed_in,
    link_in,
    new_address,
    new_ip,
    reset_password,
    sign_in,
    with_password,
)
from tests.web.visiting import words


def test_staff_land_on_their_runs_and_a_clients_user_on_the_portal(agency):
    assert sign_in(with_password(agency.planner).upper()).answer.url == "/"
    assert sign_in(with_password(agency.client_user)).answer.url == "/portal/"
    assert browser().get(sign_in_path(agency.client_user.user_id)).url == "/portal/"


def test_a_wrong_password_and_an_unknown_address_get_one_answer(agency):
    known = sign_in(with_password(agency.planner), OTHER_PASSWORD)
    assert words(known.answer) == words(sign_in(new_address()).answer)
    assert "do not match" in words(known.answer)
    assert not is_signed_in(known)


def test_next_leads_nowhere_outside(agency):
    form = {"login": with_password(agency.planner), "password": PASSWORD}
    assert browser().post("/sign-in/?next=/clients/", form).url == "/clients/"
    assert browser().post("/sign-in/?next=https://example.com/", form).url == "/"


def test_a_switched_off_account_is_told_so(agency):
    email = with_password(agency.planner)
    User.objects.filter(email=email).update(is_active=False)
    client = sign_in(email)
    assert "switched off" in words(client.get(client.answer.url))
    assert not is_signed_in(client)


def test_guesses_at_one_account_are_counted_in_the_database(agency):
    email = with_password(agency.planner)
    for _ in range(5):
        sign_in(email, OTHER_PASSWORD)
    assert "too many attempts" in words(sign_in(email).answer)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_cache")
    assert is_signed_in(sign_in(email))


@pytest.mark.parametrize("proxies", [0, 1])
def test_guesses_from_one_place_are_counted_whatever_it_claims_to_be(settings, proxies):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    peer, guesser = browser(), new_ip()

    def guess(seen_by_proxy):
        form = {"login": new_address(), "password": PASSWORD}
        return words(
            peer.post("/sign-in/", form, headers={"X-Forwarded-For": f"{new_ip()}, {seen_by_proxy}"})
        )

    assert ["too many" in guess(guesser) for _ in range(11)] == [False] * 10 + [True]
    assert ("too many" in guess(new_ip())) == (proxies == 0)


def test_a_reset_works_once_and_signs_out_everywhere(agency, mailoutbox):
    email = with_password(agency.planner)
    before = sign_in(email)
    reset_password(email, mailoutbox)
    assert not is_signed_in(before)
    assert not is_signed_in(sign_in(email))
    assert is_signed_in(sign_in(email, OTHER_PASSWORD))
    assert "used already" in words(browser().get(link_in(mailoutbox[-1]), follow=True))


def test_a_reset_does_not_say_who_has_an_account(agency, mailoutbox, settings):
    settings.PUBLIC_URL = "https://obelus.example.com"
    known, unknown = (
        words(browser().post("/accounts/password/reset/", {"email": email}, follow=True))
        for email in (with_password(agency.planner), new_address())
    )
    assert known == unknown
    assert ["https://obelus.example.com/accounts/" in mail.body for mail in mailoutbox] == [True, False]


def test_one_mailbox_cannot_be_flooded(mailoutbox):
    form = {"email": new_address()}
    answers = [browser().post("/accounts/password/reset/", form) for _ in range(6)]
    assert "Too many attempts" in words(answers[-1], 429)
    assert len(mailoutbox) == 5


def test_without_mail_no_link_is_printed_and_the_way_out_is_named(agency, no_mail, capsys):
    assert "obelus login EMAIL --reset" in words(browser().get("/accounts/password/reset/"))
    browser().post("/accounts/password/reset/", {"email": with_password(agency.planner)})
    assert "/accounts/" not in capsys.readouterr().out


def test_someone_who_came_by_a_link_chooses_a_password_and_changes_it(agency):
    client, email = browser(), User.objects.get(pk=agency.planner.user_id).email
    assert 'href="/accounts/"' in client.get(sign_in_path(agency.planner.user_id), follow=True).text
    form = client.get("/accounts/password/change/").url
    assert "too common" in words(client.post(form, {"password1": "qwertyuiop", "password2": "qwertyuiop"}))
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    change = {"oldpassword": PASSWORD, "password1": OTHER_PASSWORD, "password2": OTHER_PASSWORD}
    assert "password is changed" in words(client.post("/accounts/password/change/", change, follow=True))
    browser().get(sign_in_path(agency.planner.user_id))
    assert is_signed_in(sign_in(email, OTHER_PASSWORD))


OIDC = {"OBELUS_OIDC_CLIENT_ID": "obelus", "OBELUS_OIDC_SECRET": "hush"}


@pytest.mark.parametrize(
    ("variables", "read", "cause"),
    [
        ({"OBELUS_SIGN_UP": "yes"}, environment.is_sign_up_open, "open or closed"),
        ({"OBELUS_PROXIES": "-1"}, lambda: environment.proxy_count(default=0), "number of proxies"),
        (OIDC, environment.openid_provider, "also needs OBELUS_OIDC_ISSUER"),
        (OIDC | {"OBELUS_OIDC_ISSUER": "http://localhost.example.com"}, environment.openid_provider, "https"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variables, read, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=cause):
        read()


def test_no_page_fails_for_a_stranger_or_for_someone_with_no_password(agency):
    for client in (browser(), browser(agency.client_user)):
        for path in (f"/accounts/{route}" for route, _, _ in PAGES if "<" not in route):
            assert client.get(path).status_code < 500
            assert client.post(path).status_code < 500
