"""Publishing, withdrawing, and what a client sees once the work has moved on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from departments.actions import clear_claim, rerun_department, withdraw_clearance
from portal.models import Comment, Confirmation, Decision, Publication
from tests.api.calling import Api
from tests.portal.sharing import told
from tests.web.visiting import visitor, words

CLEARED = "Bedtest Ltd is testing it."


def test_only_an_approved_version_is_published_and_only_by_a_reviewer(strategy):
    agency, address, body = strategy.agency, strategy.tab + "publish/", {"version": strategy.version}
    assert "not approved" in words(strategy.owner.post(address, body), 400)
    assert "Shared with you" not in words(strategy.client.get("/portal/"))
    strategy.approve()
    assert visitor(agency.planner).post(address, body).status_code == 403
    assert "not the present version" in words(strategy.owner.post(address, {"version": "older"}), 400)
    assert "Version 1 is published" in words(strategy.owner.post(address, body, follow=True))
    assert "already published" in words(strategy.owner.post(address, body), 400)
    assert "Ready to read" in words(strategy.client.get("/portal/"))
    assert told(agency.client_user)[0] == f"{agency.name} has work for you to read. Strategy"


def test_withdrawing_takes_it_all_away(published):
    assert "Not published" in words(published.owner.post(published.tab + "withdraw/", follow=True))
    for rest in ("", "export/md/", "assumptions/A1/"):
        refusal = published.client.get(published.path + rest)
        assert "withdrawn" in words(refusal, 404)
        assert "Obelus" not in refusal.text
    assert "Shared with you" not in words(published.client.get("/portal/"))


def test_an_edit_hides_it_until_the_next_version_is_published(published):
    first, title = published.path, published.passage("")
    published.correct(title, "A better title")
    assert_being_updated(published, title.text)
    assert "out of date" in words(published.owner.get(published.tab))

    published.publish()
    assert published.client.get(first).url == published.path
    assert "A better title" in published.downloaded()
    assert published.client.get(first + "export/md/").status_code == 400
    assert "newer version" in words(published.client.post(first + "decision/", {"outcome": "approved"}), 400)


@pytest.mark.parametrize("change", ["withdrawal", "expiry", "rerun"])
def test_wording_that_may_no_longer_be_cleared_is_hidden(change, campaign, monkeypatch):
    owner, today = campaign.agency.owner, timezone.localdate()
    campaign.do(owner, clear_claim, "K1", evidence="A letter", wording=CLEARED, expires_on=today)
    campaign.publish()
    assert CLEARED in campaign.downloaded()
    if change == "withdrawal":
        campaign.do(owner, withdraw_clearance, "K1", reason="Recalled")
    elif change == "rerun":
        campaign.do(owner, rerun_department, "comms")
    else:
        monkeypatch.setattr(timezone, "localdate", lambda: today + timedelta(1))
    assert not campaign.is_approved
    assert_being_updated(campaign, CLEARED)


def assert_being_updated(work, wording):
    page = words(work.client.get(work.path))
    assert "is updating this document" in page
    assert wording not in page
    assert "Being updated" in words(work.client.get("/portal/"))
    assert "updating" in words(work.client.get(work.path + "export/md/"), 400)
    assert "updating" in words(work.client.post(work.path + "decision/", {"outcome": "approved"}), 400)


def test_a_second_client_and_a_second_agency_see_nothing(published, rival):
    agency, path = published.agency, published.path
    posts = {"comments/": {"text": "Good"}, "decision/": {"outcome": "approved"}, "assumptions/A1/": {}}
    for rest, body in posts.items():
        assert published.client.post(path + rest, body).status_code == 302
    for outsider in (agency.add("client", agency.other_client), rival.client_user):
        browser = visitor(outsider)
        assert "Shared with you" not in words(browser.get("/portal/"))
        assert {browser.get(path + rest).status_code for rest in ("", "export/md/")} == {404}
        assert {browser.post(path + rest, body).status_code for rest, body in posts.items()} == {404}
        with outsider.tenant():
            assert not any(table.objects.exists() for table in (Publication, Comment, Decision, Confirmation))
    assert published.client.get(path + "export/json/").status_code == 404
    assert {published.client.get(published.tab + rest).status_code for rest in ("", "preview/")} == {403}


def test_through_the_api(strategy):
    api, run = Api(strategy.agency.owner), f"runs/{strategy.id}/"
    preview = api.get(run + "publication/preview/")["markdown"]
    made = api.post(run + "publication/", {"version": strategy.approve().version}, 201)
    strategy.path = path = f"/portal/documents/{made['id']}/"
    assert strategy.downloaded() == preview

    strategy.client.post(path + "decision/", {"outcome": "changes", "note": "Shorter"})
    strategy.client.post(path + "assumptions/A1/")
    [listed] = api.all_of(f"publications/?run={strategy.id}")
    assert (listed["state"], listed["decision"]["text"]) == ("published", "Shorter")
    api.post(run + "comments/", {"text": "Will do"}, 201)
    assert [(c["text"], c["from_agency"]) for c in api.all_of(run + "comments/")] == [("Will do", True)]
    [given] = api.all_of(run + "confirmations/")
    assert api.post(f"{run}confirmations/{given['id']}/adoption/", status=201)["adopted_at"]
    api.delete(run + "publication/")
    api.delete(run + "publication/", 400)
    assert api.all_of("publications/")[0]["state"] == "withdrawn"
