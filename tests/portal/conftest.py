import pytest
from django.db import connection, transaction

from tests.portal.sharing import Sharing, shared_campaign


@pytest.fixture
def undone(database):
    """Whatever the test does to a shared run is undone, once the deferred constraints have been checked."""
    with transaction.atomic():
        yield
        connection.check_constraints()
        transaction.set_rollback(True)


@pytest.fixture
def strategy(finished, request):
    request.getfixturevalue("undone")
    return Sharing(finished[0], finished[1].run.id)


@pytest.fixture
def published(strategy):
    strategy.publish()
    return strategy


@pytest.fixture
def campaign(database, request):
    work = shared_campaign()
    request.getfixturevalue("undone")
    return Sharing(work.agency, work.id)
