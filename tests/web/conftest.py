import pytest

from tests.web.visiting import visitor


@pytest.fixture
def edition(finished, database):
    return finished[1]


@pytest.fixture
def reader(finished, database):
    """A planner of the agency that has the finished run."""
    return visitor(finished[0].planner)


@pytest.fixture
def planner(agency):
    return visitor(agency.planner)
