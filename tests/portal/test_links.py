"""Share links: who can make one, what it shows, and each way in which it dies."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from accounts.models import AuditEntry
from portal.models import ShareLink
from portal.publishing import withdraw
from portal.reading import FILE_TYPES
from tests.api.calling import Api
from tests.portal.sharing import Sharing
from tests.walk.leaks import all_text_of, found_in
from tests.web.visiting import SCRIPT, visitor, words


def made(published, **terms):
    page = published.owner.post(published.tab + "links/", {"days": 7, **terms})
    assert "no-store" in page["Cache-Control"]
    return page.context_data["new_link"]


def stored(published):
    with published.agency.owner.tenant():
        return ShareLink.objects.get()


def test_a_stranger_reads_the_snapshot_and_the_history_says_so(published):
    address = made(published, name=SCRIPT)
    response = visitor().get(address)
    text = words(response).partition(published.agency.name + " Version 1")[2]
    assert all(kept in text for kept in ("Simulated", "†A1", "If it is wrong", "Shared with you until"))
    assert not any(left_out in text for left_out in ("Working brief", "How this was made", "@example.com"))
    assert (text.count("Simulated:"), text.count("An example")) == (1, 0)
    assert str(published.id) not in response.text
    assert "no-store" in response["Cache-Control"]
    assert (response["Referrer-Policy"], response["X-Robots-Tag"]) == ("no-referrer", "noindex, nofollow")
    assert not response.cookies

    visitor().get(address)
    tab, token = published.owner.get(published.tab), address.split("/")[-2]
    assert "1 visit," in words(tab)
    assert SCRIPT not in tab.text
    assert token[32:] not in tab.text + repr(vars(stored(published)))
    published.owner.post(f"{published.tab}links/{stored(published).id}/revoke/")
    assert "has been closed" in words(visitor().get(address), 410)
    with published.agency.owner.tenant():
        history = AuditEntry.objects.filter(action__startswith="share_link.").order_by("pk")
        assert list(history.values_list("action", "door")) == [
            ("share_link.created", "web"),
            ("share_link.opened", "link"),
            ("share_link.revoked", "web"),
        ]


def test_a_link_expires(published):
    address = made(published)
    assert abs(stored(published).expires_at - timezone.now() - timedelta(days=7)) < timedelta(minutes=1)
    with published.agency.owner.tenant():
        ShareLink.objects.update(expires_at=timezone.now())
    said = words(visitor().get(address), 410)
    assert f"Ask {published.agency.name} for a new link" in said
    assert "This link has expired" in said
    assert "†A1" not in said


def test_a_link_dies_with_its_version_and_stays_dead(published):
    address = made(published)
    published.correct(published.passages[0], "Another title")
    assert "no longer shared" in words(visitor().get(address), 410)
    published.publish()
    assert visitor().get(address).status_code == 410
    newer = made(published)
    published.do(published.agency.owner, withdraw)
    assert visitor().get(newer).status_code == 410
    assert "Only a published document" in words(
        published.owner.post(published.tab + "links/", {"days": 7}), 400
    )


def test_a_mistyped_link_names_no_agency(published):
    said = words(visitor().get(made(published)[:-2] + "x/"), 404)
    assert "leads nowhere" in said
    assert published.agency.name not in said


@pytest.mark.parametrize("days", [0, 91, 10**30])
def test_no_link_lasts_for_ever(published, days):
    assert "from 1 to 90 days" in words(published.owner.post(published.tab + "links/", {"days": days}), 400)


def test_the_api_gives_the_address_once(published):
    api, links = Api(published.agency.owner), f"runs/{published.id}/share-links/"
    link = api.post(links, {"name": "Board"}, 201)
    assert visitor().get(link.pop("url")).status_code == 200
    (listed,) = api.all_of(links)
    assert listed.keys() == link.keys()
    assert (listed["name"], listed["state"], listed["opens"]) == ("Board", "active", 1)


def test_the_command_makes_lists_and_revokes(agency, obelus):
    work = Sharing.council(agency, client=agency.client)
    assert "Publish the present version first" in obelus("share", work.id, status=2).err
    work.publish()
    path = urlsplit(obelus("share", work.id, "--for", "Board", "--days", 3).out.strip()).path
    assert visitor().get(path).status_code == 200
    link_id, state, *_ = obelus("share", work.id, "--list").out.split()
    obelus("share", work.id, "--revoke", link_id)
    assert (state, visitor().get(path).status_code) == ("active", 410)


def test_a_client_gets_no_workbook_whose_inputs_would_move_nothing(published):
    assert published.client.get(f"{published.path}export/xlsx/").status_code == 404


@pytest.mark.parametrize("file_type", FILE_TYPES)
def test_a_client_downloads_every_type_from_the_snapshot_alone(published, file_type):
    address = f"{published.path}export/{file_type}/"
    response = published.client.get(address)
    assert response.status_code == 200
    assert response["Content-Disposition"].startswith("attachment")
    assert not found_in(all_text_of(response), ["Working brief", "How this was made", str(published.id)])
