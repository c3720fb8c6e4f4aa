import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import ApiKey, Organisation
from tests.joining.people import PASSWORD, browser, is_signed_in, sign_in, turn_on_two_factor, with_password
from tests.web.test_socket import listen
from tests.web.visiting import words

HOUR = 3600


@pytest.fixture
def hours_pass(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE, settings.OBELUS_SESSION_SECONDS = 8 * HOUR, 24 * HOUR
    ahead, now = SimpleNamespace(seconds=0), timezone.now
    clock = SimpleNamespace(time=lambda: time.time() + ahead.seconds)
    monkeypatch.setattr("accounts.security.sessions.time", clock)
    monkeypatch.setattr("allauth.account.internal.flows.login.time", clock)
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=ahead.seconds))
    return lambda hours: setattr(ahead, "seconds", ahead.seconds + hours * HOUR)


@pytest.fixture
def email(agency):
    return with_password(agency.owner)


def copy_of(client):
    other = browser()
    other.cookies["sessionid"] = client.cookies["sessionid"].value
    return other


def test_an_idle_session_ends(email, hours_pass):
    client = sign_in(email)
    hours_pass(8.1)
    assert not is_signed_in(client)


def test_a_busy_session_ends_too(email, hours_pass):
    client, seen = sign_in(email), []
    for _ in range(4):
        hours_pass(7)
        seen.append(is_signed_in(client))
    assert seen == [True, True, True, False]


def test_signing_out_and_confirming_each_end_the_token(email):
    client = sign_in(email)
    before = copy_of(client)
    client.post("/accounts/confirm/", {"password": PASSWORD})
    assert (is_signed_in(before), is_signed_in(client)) == (False, True)
    assert "This one" in words(client.get("/accounts/sessions/"))

    key = client.cookies["sessionid"].value
    client.post("/sign-out/")
    assert not Session.objects.filter(pk=key).exists()


def test_sessions_are_named_by_their_browsers_newest_first(email):
    webkit = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36"
    browsers = {
        "Edge on Windows": f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {webkit} Edg/140.0",
        "Chrome on Android": f"Mozilla/5.0 (Linux; Android 15) {webkit}",
        "Safari on iPhone": "Mozilla/5.0 (iPhone; CPU iPhone OS 18 like Mac OS X) Version/18 Safari/604.1",
        "curl/8.5.0": "curl/8.5.0",
    }
    for user_agent in browsers.values():
        client = browser()
        client.defaults["HTTP_USER_AGENT"] = user_agent
        sign_in(email, client=client)
    listed = words(client.get("/accounts/sessions/"))
    assert sorted(browsers, key=listed.index) == list(reversed(browsers))


def test_a_person_sees_their_sessions_and_ends_the_others(email, agency):
    here, there, colleague = sign_in(email), sign_in(email), sign_in(with_password(agency.planner))
    listed = words(here.get("/accounts/sessions/"))
    assert [each.defaults["REMOTE_ADDR"] in listed for each in (here, there, colleague)] == [
        True,
        True,
        False,
    ]
    assert "signed out everywhere else" in words(here.post("/accounts/sessions/", follow=True))
    assert list(map(is_signed_in, (here, there, colleague))) == [True, False, True]


def test_turning_two_factor_on_ends_the_others(email):
    here, there = sign_in(email), sign_in(email)
    turn_on_two_factor(here)
    assert (is_signed_in(here), is_signed_in(there)) == (True, False)


def test_an_old_session_must_confirm_before_a_sensitive_change(email, agency, hours_pass):
    client = sign_in(email)
    hours_pass(0.3)
    forms = {
        "/settings/keys/": {"name": "CRM"},
        "/settings/invitations/": {"email": "ana@example.com", "role": "owner"},
        "/settings/data/": {"name": agency.name},
        "/accounts/sessions/": {},
    }
    for address, form in forms.items():
        assert client.post(address, form).url == f"/accounts/confirm/?next={address}"
    confirm = client.post("/settings/data/export/").url
    with agency.owner.tenant():
        assert (Organisation.objects.count(), ApiKey.objects.count()) == (1, 0)

    assert client.post(confirm, {"password": PASSWORD}).url == "/settings/data/"
    assert "Copy your new key" in words(client.post("/settings/keys/", {"name": "CRM"}))


def test_with_no_password_an_old_session_cannot_add_a_way_in(agency, hours_pass, settings):
    settings.PRODUCTION = True
    client = browser(agency.owner)
    hours_pass(0.3)
    for address in ("/accounts/password/set/", "/accounts/2fa/on/", "/settings/keys/"):
        answer = client.post(address, {"password1": PASSWORD, "password2": PASSWORD})
        assert "Sign in again first" in words(answer, 403)


def test_where_two_factor_is_required_nothing_opens_without_it(email, agency, settings):
    settings.OBELUS_REQUIRE_TWO_FACTOR, run = True, agency.start()
    client = sign_in(email)
    assert "Turn it on first" in words(client.get(f"/runs/{run.id}/", follow=True))
    assert browser(agency.client_user).get("/portal/").url == "/accounts/"
    assert listen(agency.owner, run) is None

    turn_on_two_factor(client)
    assert client.get(f"/runs/{run.id}/").status_code == 200
    assert listen(agency.owner, run)
