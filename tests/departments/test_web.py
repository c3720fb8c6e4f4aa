import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from runs.models import Run
from tests.cast import drive
from tests.departments.campaigns import MATTRESS, SMALL_PRINT, Campaign
from tests.departments.packages import CLEARANCE, CONDITION, DULL, INVENTED, misbehave, shared_held
from tests.web.visiting import address, text_of, visitor, words

HELD = "is held, and not approved for release"
READS = ("claims/", "artifacts/copy/")
WRITES = ("claims/K1/clearance/", "claims/K1/withdrawal/", "points/R1/decision/", "rerun/", "campaign/")


@pytest.fixture
def held(database):
    return shared_held()


@pytest.fixture
def reader(held):
    return visitor(held.agency.owner)


def slip(response, ref):
    return re.search(rf'<article id="{ref}".*?</article>', response.text, re.DOTALL)[0]


def test_every_page_says_that_a_package_is_held(held, reader):
    for rest in ("", "document/", *READS):
        response = reader.get(address(held, rest))
        assert HELD in words(response)
        assert 'class="notice held"' in response.text
        assert "<script>alert" not in response.text
    for response in (reader.get("/"), reader.get(address(held))):
        assert set(re.findall(r'class="status (held|done)"', response.text)) == {"held"}


def test_the_document_charts_the_split_that_its_table_gives(held, reader):
    page = reader.get(address(held, "document/")).text
    chart, table = re.search(
        r'id="media".*?(class="chart shares".*?)(<table.*?</table>)', page, re.DOTALL
    ).groups()
    whole, *parts = re.findall(r'data-figure="(\w+)"', chart)
    assert len(parts) > 2
    assert parts == re.findall(r'data-figure="(\w+)"', table)[-len(parts) :]
    assert whole not in parts


def test_the_run_page_tells_what_each_department_did(held, reader):
    response = reader.get(address(held))
    said = words(response)
    assert "Departments Document Scenarios Claims" in said
    assert len(set(re.findall(r"/artifacts/(\w+)/", response.text))) == 13
    assert said.count("Handoff") == 3
    assert "Artifacts 13 Claims 3 3 unsupported Rejects 3 and 2 bounces Held: not for release" in said
    assert "part=design-brief" in response.text
    assert ("part=press-kit" in response.text, "has no public press kit" in said) == (False, True)
    assert all(
        f"{d['department'].capitalize()} ${d['cost_usd']:.2f}" in said for d in held.json["departments"]
    )
    assert f"Code rejected Copy Granted {INVENTED}" in said
    assert f"bounced the package to Creative Not granted: past the bounds {SMALL_PRINT}" in said
    assert DULL in said


def test_an_artifact_shows_what_its_rejection_changed(held, reader):
    response = reader.get(address(held, "artifacts/copy/"))
    assert f"Code rejected Copy {INVENTED}" in words(response)
    assert "Drafts may hold wording that nobody has cleared" in words(response)
    assert "million" in " ".join(re.findall(r"<del>(.*?)</del>", response.text, re.DOTALL))
    assert re.search(r"<details><summary>[\d,]+ words unchanged", response.text)
    assert "Not a word has changed" in words(reader.get(address(held, "artifacts/drafter/")))
    assert "Choose from: audience" in words(reader.get(address(held, "artifacts/clerk/")), 404)


def test_only_an_objection_to_quality_offers_to_be_overruled(held, reader):
    response = reader.get(address(held, "claims/"))
    buttons = {ref: re.findall(r"<button[^>]*>(.*?)<", slip(response, ref)) for ref in ("R1", "R2", "R3")}
    assert buttons == {
        "R1": ["Strike it out"],
        "R2": ["Strike it out", "Overrule, and keep it"],
        "R3": ["Sign it off"],
    }
    assert words(response).index(CONDITION) < words(response).index("Substantiation register")


@pytest.mark.parametrize(
    ("rest", "typed", "refusal"),
    [
        (
            "claims/k1/clearance/",
            {"evidence": "A letter", "wording": "A 43% margin."},
            "internal or embargoed",
        ),
        ("claims/K1/clearance/", CLEARANCE | {"expires_on": "2001-02-03"}, "already have expired"),
        ("claims/K1/clearance/", CLEARANCE | {"expires_on": "soon"}, "YYYY-MM-DD"),
        ("claims/K1/withdrawal/", {"reason": "It lapsed"}, "is not cleared"),
        ("points/R1/decision/", {"reason": "I like it", "keep": "on"}, "Only an objection to quality"),
    ],
)
def test_a_refusal_keeps_what_was_typed(held, reader, rest, typed, refusal):
    response = reader.post(address(held, rest), typed)
    shown = slip(response, rest.split("/")[1].upper())
    assert (response.status_code, refusal in text_of(shown)) == (400, True)
    assert all(text.replace("'", "&#x27;") in shown for text in typed.values())


def test_who_may_do_what(held, rival):
    agency = held.agency
    for actor, reading, writing in (
        (agency.viewer, 200, 403), (agency.client_user, 403, 403), (rival.owner, 404, 404), (None, 302, 302),
    ):  # fmt: skip
        client = visitor(actor)
        assert {client.get(address(held, rest)).status_code for rest in READS} == {reading}
        assert {client.post(address(held, rest)).status_code for rest in WRITES} == {writing}
    assert "<form" not in visitor(agency.viewer).get(address(held, "claims/")).text.partition("<main")[2]
    assert visitor(agency.planner).post(address(held, "claims/K99/clearance/"), CLEARANCE).status_code == 404


def test_from_a_live_run_through_a_stop_to_a_release(agency, simulator):
    misbehave(simulator)
    planner = visitor(agency.owner)
    assert planner.post("/new/", {"text": MATTRESS, "format": "campaign"}).status_code == 302
    with agency.planner.tenant():
        run = Run.objects.get(format="campaign")
    hold = simulator.hold("creative.copy.2.revision")
    with ThreadPoolExecutor() as pool:
        pool.submit(drive, run)
        hold.wait_until_reached(90)
        live = words(planner.get(address(run, "regions/?departments")))
        planner.post(address(run, "stop/"))
    hold.release()
    assert re.search(f"Concept Copy Art Critic Comms Nothing drafted yet.* {INVENTED}", live)
    assert "Download" not in words(planner.get(address(run)))
    assert INVENTED in words(planner.get(address(run, "artifacts/copy/")))
    assert "has no package" in words(planner.get(address(run, "claims/")), 404)
    planner.post(address(run, "resume/"))
    drive(run)

    def after(rest, **typed):
        response = planner.post(address(run, rest), typed, follow=True)
        assert response.redirect_chain, text_of(response.text)
        return words(response), re.search(r'class="status (\w+)"', planner.get("/").text)[1]

    claim = Campaign(agency, run.id).claim("laboratory")["id"]
    assert after(f"claims/{claim}/clearance/", **CLEARANCE)[1] == "held"
    assert after("points/R2/decision/", reason="The client likes it", keep="on")[1] == "caution"
    said, status = after("points/R3/decision/", reason="She has read it")
    assert (status, HELD in said, "Overruled by" in said) == ("done", False, True)
    assert CLEARANCE["wording"] in words(planner.get(address(run, "document/")))
    assert re.search("2 unsupported .* Approved for release", words(planner.get(address(run))))
    assert after(f"claims/{claim}/withdrawal/", reason="The letter was retracted")[1] == "held"
    said, status = after("rerun/", department="comms")
    assert (status, f"The package last delivered {HELD}" in said) == ("queued", True)
    assert "<form" not in planner.get(address(run, "claims/")).text.partition("<main")[2]
    planner.post(address(run, "stop/"))


def test_a_finished_strategy_leads_to_its_campaign(agency):
    planner, run = visitor(agency.planner), agency.start()
    assert "needs a finished strategy" in words(planner.post(address(run, "campaign/")), 400)
    drive(run)
    assert address(run, "campaign/") in planner.get(address(run, "document/")).text
    assert "Build the campaign" in words(planner.get(address(run, "campaign/")))
    assert "Build" not in words(visitor(agency.viewer).get(address(run, "campaign/")))

    started = planner.post(address(run, "campaign/"))

    with agency.planner.tenant():
        campaign = Run.objects.get(format="campaign", options__strategy=str(run.id))
    assert started.url == address(campaign)
    assert address(campaign) in planner.get(address(run, "campaign/")).text
    planner.post(address(campaign, "stop/"))
