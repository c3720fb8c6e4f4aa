import pytest

from accounts.agencies import create_agency
from accounts.links import link_to
from accounts.models import User
from accounts.sign_in import sign_in_path
from tests.web.visiting import visitor, words


def test_a_link_signs_in_once_and_a_link_checker_does_not_spend_it(agency):
    link, browser = sign_in_path(agency.planner.user_id), visitor()
    assert browser.head(link).status_code == 200
    assert browser.get("/").url == "/sign-in/"
    assert agency.name in words(browser.get(link, follow=True))
    assert "used already" in words(visitor().get(link), 404)


def test_signing_out_leads_to_the_ways_back_in(planner):
    assert planner.get("/sign-out/").status_code == 405
    assert "obelus login" in words(planner.post("/sign-out/", follow=True))
    assert planner.get("/").url == "/sign-in/"


def test_only_a_member_of_several_agencies_can_switch_and_only_among_them(agency, rival, planner):
    agency.start(title="Ours")
    rival.start(title="Theirs")
    assert 'action="/agency/"' not in planner.get("/").text
    second = create_agency("Second", User.objects.get(pk=agency.planner.user_id).email)
    assert 'action="/agency/"' in planner.get("/").text
    assert "Ours" not in words(planner.post("/agency/", {"agency": second.organisation_id}, follow=True))
    home = words(planner.post("/agency/", {"agency": rival.id}, follow=True))
    assert "Ours" in home
    assert "Theirs" not in home


def test_a_mailed_link_opens_in_its_own_agency_and_in_no_other(agency, rival, settings):
    run = agency.start(title="Ours")
    second = create_agency(f"Second {agency.id}", User.objects.get(pk=agency.planner.user_id).email)
    planner = visitor(agency.planner)
    planner.post("/agency/", {"agency": second.organisation_id})
    settings.PUBLIC_URL = "http://testserver"
    assert "Ours" in words(planner.get(link_to(f"/runs/{run.id}/", agency.id), follow=True))
    theirs = link_to(f"/runs/{rival.start().id}/", rival.id)
    assert planner.get(theirs, follow=True).status_code == 404


def test_a_form_without_its_token_is_refused_in_plain_words(agency):
    strict = visitor(agency.planner, enforce_csrf_checks=True)
    assert "gone stale" in words(strict.post("/clients/", {"name": "Forged"}), 403)


@pytest.mark.parametrize("path", ["/nowhere/", "/runs/not-an-id/"])
def test_a_wrong_address_gets_a_designed_page(planner, path):
    assert "There is no page at this address" in words(planner.get(path), 404)


def test_health_needs_no_session(database):
    assert visitor().get("/healthz").text == "ok\n"
