from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import BRIEF


def test_a_row_added_between_pages_neither_repeats_nor_hides_another(api):
    ids = [api.post("briefs/", {"text": BRIEF}, 201)["id"] for _ in range(5)]

    first = api.get("briefs/?limit=2")
    api.post("briefs/", {"text": BRIEF}, 201)

    assert len(first["results"]) == 2
    assert [brief["id"] for brief in first["results"] + api.all_of(first["next"])] == ids[::-1]


@pytest.mark.parametrize("path", ["briefs/", "runs/", "clients/", "clients/{client}/facts/"])
def test_a_longer_list_takes_no_more_queries(api, agency, path):
    def queries_with_another_row(number):
        agency.start(client=agency.client)
        api.post("clients/", {"name": f"Client {number}"}, 201)
        rate = {"statement": f"Rate {number}", "value": "EUR 7", "source": "Invoice"}
        api.post(f"clients/{agency.client.id}/facts/", rate, 201)
        with CaptureQueriesContext(connection) as queries:
            assert len(api.get(path.format(client=agency.client.id))["results"]) > number
            return len(queries)

    assert len(set(map(queries_with_another_row, range(3)))) == 1


@pytest.mark.parametrize("cursor", [b"o=x", b"p=%00", b"p=2027-13-45%00", b"\xff"])
@pytest.mark.parametrize("path", ["runs/", "clients/", "clients/{client}/facts/"])
def test_a_made_up_cursor_is_refused(api, agency, path, cursor):
    address = f"{path.format(client=agency.client.id)}?cursor={quote(urlsafe_b64encode(cursor))}"

    assert list(api.get(address, 400)["fields"]) == ["cursor"]
