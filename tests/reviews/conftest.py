from functools import cache

import pytest
from django.db import connection, transaction

from providers.simulator import Simulator
from runs.formats import simulated_answer
from tests.cast import Agency
from tests.debates.councils import fault
from tests.departments.packages import shared_held
from tests.reviews.deliverables import Work


@pytest.fixture
def held(database):
    """R1 is a claim, R2 a matter of quality and R3 a condition."""
    campaign = shared_held()
    yield from _lent(Work(campaign.agency, campaign.id))


@pytest.fixture
def strategy(finished, database):
    yield from _lent(Work(finished[0], finished[1].run.id))


@pytest.fixture
def vetoed(database):
    yield from _lent(_council("VETO"))


@pytest.fixture
def to_fix(database):
    yield from _lent(_council("FIX"))


def _lent(work):
    """Whatever the test does to it is undone, once the deferred constraints have been checked."""
    with transaction.atomic():
        yield work
        with work.agency.owner.tenant():
            connection.check_constraints()
        transaction.set_rollback(True)


@cache
def _council(verdict):
    with Simulator(simulated_answer) as simulator, pytest.MonkeyPatch.context() as patch:
        for name, value in simulator.env.items():
            patch.setenv(name, value)
        fault(simulator, "proven", verdict)
        agency = Agency("Council")
        return Work.council(agency, client=agency.client)
