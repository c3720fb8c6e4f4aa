from functools import cache

import pytest

from config import ROOT
from exports.look import Look
from tests.cast import Agency

LOOK = Look("Harbour & Daughters", "#12355b", "#c2410c")
SAMPLES = {
    "strategy": "porto-e-bikes",
    "evaluate": "meal-kit-campaign",
    "ideate": "language-app-ideas",
    "council": "meal-kits-council",
    "panel": "car-free-centre-topic",
    "judged": "four-day-week-motion",
    "campaign": "mattress-launch",
}


@cache
def finished_run(name):
    """(agency, edition), made once for all tests, which must only read it. They need `database`."""
    agency = Agency("Exports")
    edition = agency.run((ROOT / "samples" / f"{SAMPLES[name]}.txt").read_text(), {}, name)
    assert edition.run.status == "done", edition.run.error
    return agency, edition


@pytest.fixture(params=SAMPLES)
def edition(request, database):
    """Of each format in turn."""
    return finished_run(request.param)[1]
