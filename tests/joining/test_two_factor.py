from types import SimpleNamespace

import pytest
from allauth.mfa.models import Authenticator

from accounts.sign_in import sign_in_path
from tests.joining.people import (
    OTHER_PASSWORD,
    PASSWORD,
    browser,
    code_from,
    is_signed_in,
    reset_password,
    sign_in,
    turn_on_two_factor,
    with_password,
)
from tests.web.visiting import words

CODE_PAGE = "/accounts/2fa/code/"


@pytest.fixture
def ana(agency):
    email = with_password(agency.planner)
    secret, codes = turn_on_two_factor(sign_in(email))
    return SimpleNamespace(id=agency.planner.user_id, email=email, secret=secret, codes=codes)


def gets_in(client, code):
    client.answer = client.post(CODE_PAGE, {"code": code})
    return is_signed_in(client)


def test_a_password_is_not_enough_and_a_code_works_once(ana):
    client, code = sign_in(ana.email), code_from(ana.secret)
    assert client.answer.url == CODE_PAGE
    assert client.get("/").url == "/sign-in/"
    assert not gets_in(client, "nonsense")
    assert gets_in(client, code)
    assert not gets_in(sign_in(ana.email), code)


def test_a_code_is_not_enough(ana):
    assert not gets_in(browser(), code_from(ana.secret))


@pytest.mark.parametrize("form", [{}, {"credential": "{}"}, {"credential": '{"id": "x"}'}])
def test_a_form_without_a_code_is_asked_for_one(ana, form):
    assert "field is required" in words(sign_in(ana.email).post(CODE_PAGE, form))


def test_each_recovery_code_works_once(ana):
    assert len(ana.codes) == 10
    assert gets_in(sign_in(ana.email), ana.codes[0])
    assert not gets_in(sign_in(ana.email), ana.codes[0])


def test_guessing_codes_is_stopped_even_across_sign_ins(ana):
    for _ in range(5):
        gets_in(sign_in(ana.email), "0")
    client = sign_in(ana.email)
    assert not gets_in(client, code_from(ana.secret))
    assert "too many attempts" in words(client.answer)


def test_a_one_time_link_asks_for_the_code_too(ana, rival):
    for client, code in zip((browser(), browser(rival.owner)), ana.codes, strict=False):
        assert client.get(sign_in_path(ana.id)).url == CODE_PAGE
        assert not is_signed_in(client)
        assert gets_in(client, code)
        assert ana.email in words(client.get("/accounts/"))


def test_a_password_reset_leaves_it_on(ana, mailoutbox):
    reset_password(ana.email, mailoutbox)
    assert sign_in(ana.email, OTHER_PASSWORD).answer.url == CODE_PAGE


def test_turning_it_off_needs_more_than_a_session(ana, agency):
    client = browser(agency.planner)
    assert client.get("/accounts/2fa/recovery/").url.startswith("/accounts/confirm/")
    confirm = client.post("/accounts/2fa/off/").url
    assert not is_signed_in(sign_in(ana.email))
    assert "sign-in is off" in words(client.post(confirm, {"password": PASSWORD}, follow=True))
    assert is_signed_in(sign_in(ana.email))


def test_the_secret_is_stored_encrypted(ana, settings):
    assert ana.secret not in str(Authenticator.objects.get(user=ana.id, type="totp").data)
    settings.SECRET_KEY = "another key"
    assert not gets_in(sign_in(ana.email), code_from(ana.secret))


def test_the_operator_lets_in_someone_who_has_lost_everything(ana, obelus):
    link, client = obelus("login", ana.email, "--reset", as_agency=False).out.strip(), browser()
    assert client.get(link).url == "/"
    assert "You have none yet" in words(client.get("/accounts/"))


def test_clearing_credentials_ends_earlier_links_too(ana, obelus):
    earlier = obelus("login", ana.email, as_agency=False).out.strip()
    obelus("login", ana.email, "--reset", as_agency=False)
    assert browser().get(earlier).status_code == 404
