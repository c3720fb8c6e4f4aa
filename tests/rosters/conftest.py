from dataclasses import replace

import pytest

from runs.formats import Format, formats
from runs.options import Option, settle_all
from tests.api.calling import Api, schema
from tests.cast import BRIEF, add_format
from tests.rosters.keeping import BUYER, RETAIL
from tests.web.visiting import visitor


@pytest.fixture
def api(agency):
    return Api(agency.planner)


@pytest.fixture
def planner(agency):
    return visitor(agency.planner)


@pytest.fixture
def brief(api):
    return api.post("briefs/", {"text": BRIEF}, 201)["id"]


@pytest.fixture
def buyer(api):
    return api.post("seats/", BUYER, 201)


@pytest.fixture
def retail(api, buyer):
    return api.post("rosters/", RETAIL, 201)


@pytest.fixture
def quiz(monkeypatch):
    """A format that no door has heard of: it is no debate, takes a topic, and has each kind of option."""
    schema()  # it is cached, and must not remember this format
    options = [
        Option("level", "Level", "How hard it is.", "choice", None, {"easy": "Easy", "hard": "Hard"}),
        Option("hints", "Offer hints", "Stops for 100% of them.", "switch", needs_a_person=True),
        Option("teams", "Teams", "Who plays.", "texts", flag="team"),
    ]

    async def play(run):
        return []

    strategy = formats()["strategy"]
    plain = Format(**{name: getattr(strategy, name) for name in Format.__dataclass_fields__})
    made = replace(
        plain,
        name="quiz",
        title="Quiz",
        answers="Who knows the most?",
        needs=(),
        options=options,
        function=play,
        settle_options=lambda asked: settle_all("Quiz", options, asked),
    )
    add_format(monkeypatch, made)
