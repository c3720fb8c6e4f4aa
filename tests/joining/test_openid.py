import re
from html import unescape
from threading import Thread
from uuid import uuid4

import pytest
import requests

from accounts.models import User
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
from tests.joining.provider import CLIENT_ID, SECRET, Provider
from tests.web.visiting import words


@pytest.fixture
def start_provider(settings):
    started = []

    def start():
        started.append(server := Provider())
        Thread(target=server.serve_forever, args=[0.01]).start()
        settings.OBELUS_OIDC = {
            "issuer": server.url,
            "client_id": CLIENT_ID,
            "secret": SECRET,
            "name": "Tejo ID",
        }
        return server

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def provider(start_provider):
    return start_provider()


def way_back(provider, client, email, start="/sign-in/", query="", **claims):
    provider.person = {"sub": uuid4().hex, "email": email, "email_verified": True, **claims}
    button = unescape(re.search(r'href="([^"]+)">Continue with Tejo ID', client.get(start).text)[1])
    return requests.get(client.get(button + query).url, allow_redirects=False, timeout=10).headers["Location"]


def through(provider, email, client=None, **options):
    client = client or browser()
    client.answer = client.get(way_back(provider, client, email, **options))
    return client


def test_a_verified_address_opens_its_account_and_the_identity_is_remembered(provider, agency):
    email = with_password(agency.planner)
    assert agency.name in words(through(provider, email.upper(), sub="ana").get("/"))
    assert email in words(through(provider, new_address(), sub="ana").get("/accounts/"))
    assert is_signed_in(sign_in(email))


@pytest.mark.parametrize("verified", [False, "false", None])
def test_an_unverified_address_opens_nothing(provider, agency, open_sign_up, verified):
    client = through(provider, with_password(agency.planner), email_verified=verified)
    assert "has not verified" in words(client.answer, 403)
    assert not is_signed_in(client)


def test_a_stranger_gets_an_account_only_while_sign_up_is_open(provider, settings):
    email = new_address()
    assert "has no account here" in words(through(provider, email).answer, 403)
    assert not User.objects.filter(email=email).exists()
    settings.OBELUS_SIGN_UP = True
    client = through(provider, email)
    assert "Lusa" in words(client.post(client.answer.url, {"agency": "Lusa"}, follow=True))


def test_an_invitation_lets_in_its_own_address_alone(provider, agency):
    email = new_address()
    link = link_for(agency.owner, email, "client", client_id=agency.client.id)
    assert "has no account here" in words(through(provider, new_address(), start=link).answer, 403)
    client = through(provider, email, start=link)
    assert client.answer.url == link
    assert client.post(link, {"accept": ""}).url == "/portal/"


def test_the_second_factor_is_still_asked_for(provider, agency):
    email = with_password(agency.planner)
    secret, _ = turn_on_two_factor(sign_in(email))
    client = through(provider, email)
    assert not is_signed_in(client)
    client.post(client.answer.url, {"code": code_from(secret)})
    assert is_signed_in(client)


def test_the_rightful_holder_puts_out_an_inviter_who_made_the_account(provider, rival):
    email = new_address()
    inviter = joined(link_for(rival.owner, email))
    assert is_signed_in(through(provider, email))
    assert not is_signed_in(inviter)
    assert not is_signed_in(sign_in(email))


def test_an_identity_cannot_be_attached_to_whoever_is_signed_in(provider, agency, rival):
    theirs, client = with_password(rival.planner), browser()
    back = way_back(provider, client, theirs, query="?process=connect")
    sign_in(with_password(agency.planner), client=client).get(back)
    assert theirs in words(through(provider, theirs, sub=provider.person["sub"]).get("/accounts/"))


def test_another_issuers_subject_is_another_person(start_provider, agency):
    assert is_signed_in(through(start_provider(), with_password(agency.planner), sub="1"))
    assert not is_signed_in(through(start_provider(), new_address(), sub="1"))


@pytest.mark.parametrize(
    "claims", [{"aud": "another app"}, {"iss": "https://id.example.com"}, {"exp": 1}, {"sub": "another"}]
)
def test_a_token_that_is_not_for_us_is_refused(provider, agency, claims):
    provider.token_claims = claims
    assert "not signed in" in words(through(provider, with_password(agency.planner)).answer, 403)


def test_a_provider_cannot_answer_as_another_issuer(provider, agency):
    provider.issuer = "https://id.example.com"
    assert "not signed in" in words(through(provider, with_password(agency.planner)).answer, 403)


def test_the_way_back_works_only_in_the_browser_that_set_out(provider, agency):
    back = way_back(provider, browser(), with_password(agency.planner))
    assert "not signed in" in words(browser().get(back), 403)


def test_a_wrong_issuer_is_named_and_none_means_no_button(provider, settings):
    settings.OBELUS_OIDC |= {"issuer": f"{provider.url}/elsewhere"}
    assert "does not answer" in words(browser().get("/accounts/oidc/sso/"), 502)
    settings.OBELUS_OIDC = {}
    assert "Continue with" not in words(browser().get("/sign-in/"))
    assert browser().get("/accounts/oidc/sso/").status_code == 404
