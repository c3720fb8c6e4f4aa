from types import SimpleNamespace

import pytest

from tests.api.calling import Api, schema
from tests.cast import drive
from tests.departments.campaigns import MATTRESS
from tests.departments.packages import CLEARANCE, INVENTED, misbehave, shared_held

WRITES = (
    ("POST", "campaign/"),
    ("POST", "claims/K1/clearance/"),
    ("DELETE", "claims/K1/clearance/"),
    ("POST", "points/R1/decision/"),
    ("POST", "rerun/"),
)


@pytest.fixture
def held(database):
    return shared_held()


def test_the_schema_names_every_field_of_a_campaign(held):
    api, shapes = Api(held.agency.viewer), schema()["components"]["schemas"]
    run, artifact = api.get(f"runs/{held.id}/"), api.get(f"runs/{held.id}/artifacts/copy/")
    reject = next(review for review in run["reviews"] if review["findings"])
    for name, sent in {
        "Run": run,
        "Claim": run["claims"][0],
        "Review": reject,
        "ReviewFinding": reject["findings"][0],
        "VersionSummary": run["versions"][0],
        "DepartmentSpend": run["departments"][0],
        "Artifact": artifact,
        "ArtifactVersion": artifact["versions"][0],
    }.items():
        assert sent.keys() <= shapes[name]["properties"].keys(), name


def test_an_artifact_has_its_versions_with_their_causes_and_diffs(held):
    first, second, *_ = Api(held.agency.viewer).get(f"runs/{held.id}/artifacts/copy/")["versions"]
    cause = next(review for review in held.json["reviews"] if review["id"] == second["review"])
    assert (first["review"], first["diff"], cause["quote"]) == (None, [], INVENTED)
    assert "".join(piece["text"] for piece in second["diff"] if piece["op"] != "added") == first["text"]


@pytest.mark.parametrize(
    ("method", "rest", "body", "status", "says"),
    [
        ("POST", "claims/K1/clearance/", {"wording": "It lasts."}, 400, "evidence"),
        ("POST", "claims/K1/clearance/", CLEARANCE | {"expires_on": "soon"}, 400, "expires_on"),
        ("POST", "claims/K99/clearance/", CLEARANCE, 404, "no claim K99"),
        ("DELETE", "claims/K1/clearance/", None, 400, "reason"),
        ("DELETE", "claims/K1/clearance/", {"reason": "Lapsed"}, 400, "is not cleared"),
        (
            "POST",
            "points/R1/decision/",
            {"reason": "Fine", "keep": True},
            400,
            "Only an objection to quality",
        ),
        ("POST", "points/R1/decision/", {"reason": " "}, 400, "The reason is empty"),
        ("POST", "rerun/", {"department": "legal"}, 400, "Choose from: marketing"),
        ("POST", "campaign/", None, 400, "needs a finished strategy"),
        ("GET", "artifacts/nobody/", None, 404, "Choose from: audience"),
    ],
)
def test_bad_input_is_told_what_is_wrong(held, method, rest, body, status, says):
    response = Api(held.agency.owner).send(method, f"runs/{held.id}/{rest}", body)
    assert (response.status_code, says in response.text) == (status, True), response.text


def test_who_may_do_what(held, rival):
    for actor, reading, writing in (
        (held.agency.viewer, 200, 403),
        (rival.owner, 404, 404),
        (None, 401, 401),
    ):
        api = Api(actor)
        api.get(f"runs/{held.id}/artifacts/copy/", reading)
        assert {api.send(method, f"runs/{held.id}/{rest}").status_code for method, rest in WRITES} == {
            writing
        }


def test_a_script_starts_a_campaign_and_releases_it(agency, simulator):
    misbehave(simulator)
    api = Api(agency.owner)
    brief = api.post("briefs/", {"text": MATTRESS}, 201)
    started = api.post("runs/", {"brief": brief["id"], "format": "campaign"}, 201)
    drive(SimpleNamespace(id=started["id"]))
    run = f"runs/{started['id']}/"
    claim = api.get(run)["result"]["open_points"][0]["claim"]

    cleared = api.post(f"{run}claims/{claim}/clearance/", CLEARANCE | {"expires_on": "2999-01-31"})
    assert next(c for c in cleared["claims"] if c["id"] == claim)["clearance"]["expires_on"] == "2999-01-31"
    assert api.post(f"{run}points/R2/decision/", {"reason": "Dull"})["result"]["standing"] == "conditional"
    assert api.delete(f"{run}claims/{claim}/clearance/?reason=Retracted", 200)["result"]["held"]
    assert api.post(f"{run}rerun/", {"department": "comms"})["status"] == "queued"
    api.post(f"{run}stop/")


def test_one_key_starts_one_campaign_from_a_strategy(agency):
    api, strategy, key = Api(agency.planner), agency.run().run, {"Idempotency-Key": "once"}
    first, again = (api.post(f"runs/{strategy.id}/campaign/", status=201, headers=key) for _ in range(2))
    assert (first["format"], first["id"]) == ("campaign", again["id"])

    other = {"Idempotency-Key": "other"}
    debate = api.post("runs/", {"brief": first["brief"]}, 201, headers=other)
    assert "different run" in api.post(f"runs/{strategy.id}/campaign/", status=400, headers=other)["message"]
    for run in (first, debate):
        api.post(f"runs/{run['id']}/stop/")
