from functools import cache

import pytest

from exports.look import Look
from saved.examples import examples, open_example
from tests.cast import Agency

LOOK = Look("Harbour & Daughters", "#12355b", "#c2410c")


@cache
def finished_run(name):
    """(agency, edition) of an example, loaded once. Tests must only read it, and need `database`."""
    agency = Agency("Exports")
    with agency.planner.tenant():
        return agency, agency.edition(open_example(agency.planner, name).id)


@pytest.fixture(params=[example.format for example in examples()])
def edition(request, database):
    """Of each format in turn."""
    return finished_run(request.param)[1]
