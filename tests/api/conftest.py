import pytest

from tests.api.calling import Api


@pytest.fixture
def api(agency):
    """The API, with the key of an ordinary member."""
    return Api(agency.planner)


@pytest.fixture
def edition(agency):
    """A finished run of the test's own, for `agency.client`."""
    edition = agency.run(client=agency.client)
    assert edition.run.status == "done", edition.run.error
    return edition
