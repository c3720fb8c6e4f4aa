import pytest

from tests.api.calling import Api
from tests.spending.spenders import spender  # noqa: F401
from tests.web.visiting import visitor


@pytest.fixture
def api(agency):
    return Api(agency.owner)


@pytest.fixture
def admin(agency):
    return visitor(agency.owner)
