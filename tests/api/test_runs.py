from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.api.calling import Api
from tests.cast import BRIEF, QUICK, drive


@pytest.fixture
def brief(api):
    return api.post("briefs/", {"text": BRIEF}, 201)["id"]


def test_a_run_is_queued_and_then_reads_as_the_command_line_prints_it(api, agency, obelus, brief):
    queued = api.post("runs/", {"brief": brief, "format": "strategy", **QUICK}, 201)
    assert (queued["status"], queued["brief"], queued["result"]) == ("queued", brief, None)

    drive(agency.edition(queued["id"]).run)

    run = api.get(f"runs/{queued['id']}/")
    assert run["status"] == "done"
    assert {(turn["round"], turn["seat"]) for turn in run["turns"]} == {
        (number, seat) for number in (1, 2) for seat in QUICK["roster"]
    }
    assert run == obelus("export", run["id"], "--as", "json").json
    assert api.all_of("runs/") == obelus("runs", "--json").json


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"format": "sonnet"}, "no format 'sonnet'"),
        ({"rounds": 9}, "Rounds must be 2 or 3"),
        ({"roster": ["strategist", "creative", "brand", "media_planner"]}, "Skeptic"),
        ({"roster": "skeptic"}, "roster: Expected a list"),
        ({"round": 2}, "round: There is no such field"),
    ],
)
def test_a_run_that_cannot_be_held_is_not_started(api, brief, asked, cause):
    assert cause in api.post("runs/", {"brief": brief, **asked}, 400)["message"]
    assert api.all_of("runs/") == []


def test_requests_that_race_with_one_idempotency_key_start_one_run(api, agency, brief):
    def start(caller):
        try:
            return caller.post("runs/", {"brief": brief}, 201, headers={"Idempotency-Key": "k"})["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        started = set(pool.map(start, [Api(agency.planner) for _ in range(3)]))

    assert list(started) == [run["id"] for run in api.all_of("runs/")]


def test_an_idempotency_key_stands_for_one_request_of_one_agency(api, rival, brief):
    once = {"headers": {"Idempotency-Key": "k"}}
    ours = api.post("runs/", {"brief": brief}, 201, **once)

    assert "different run" in api.post("runs/", {"brief": brief, "rounds": 2}, 400, **once)["message"]
    theirs = Api(rival.planner)
    their_brief = theirs.post("briefs/", {"text": BRIEF}, 201)["id"]
    assert theirs.post("runs/", {"brief": their_brief}, 201, **once)["id"] != ours["id"]


@pytest.mark.parametrize("key", ["k" * 256, "k\x00"], ids=["long", "nul"])
def test_an_unusable_idempotency_key_is_refused(api, brief, key):
    error = api.post("runs/", {"brief": brief}, 400, headers={"Idempotency-Key": key})

    assert "Idempotency-Key" in error["message"]
