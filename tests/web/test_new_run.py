from runs.actions import runs_for
from tests.cast import BRIEF, QUICK, drive
from tests.web.visiting import address, words

FORM = {"text": BRIEF, "rounds": 2, "seats": QUICK["roster"]}


def test_a_pasted_brief_starts_a_run_with_all_that_was_chosen(agency, planner):
    response = planner.post(
        "/new/", FORM | {"client": "douro wheels", "title": "Bikes", "budget": "EUR 90,000"}
    )
    with agency.planner.tenant():
        run = runs_for(agency.planner).get()
        assert run.brief_version.settlements == {"budget": "EUR 90,000"}
    assert response.url == address(run)
    assert (run.client, run.brief_version.brief.title) == (agency.client, "Bikes")
    assert run.options.items() >= QUICK.items()


def test_a_refusal_keeps_what_was_typed_and_leaves_nothing_behind(agency, planner):
    response = planner.post("/new/", FORM | {"client": "Newcomer", "market": "Braga", "seats": ["brand"]})
    assert "The roster needs the Skeptic" in words(response, 400)
    for kept in (BRIEF, 'value="Newcomer"', 'value="Braga"', 'value="brand" checked', "<details open"):
        assert kept in response.text
    assert "Newcomer" not in words(planner.get("/clients/"))
    assert "No runs yet" in words(planner.get("/runs/"))


def test_the_sample_needs_no_script(planner):
    assert BRIEF not in words(planner.get("/new/"))
    assert BRIEF in words(planner.get("/new/?sample"))


def test_it_says_beforehand_whether_a_run_will_be_simulated_or_cannot_start(planner, monkeypatch):
    assert "will be simulated" in words(planner.get("/new/"))
    monkeypatch.setenv("OBELUS_MODELS", "nobody=x:y")
    assert "In OBELUS_MODELS" in words(planner.get("/new/"))
    monkeypatch.delenv("OBELUS_MODELS")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "never-used")
    assert "simulated" not in words(planner.get("/new/")).lower()


def test_a_brief_can_be_typed_point_by_point_with_no_text(agency, planner):
    typed = {"format": "council", "lean": "on", "product": "Rental e-bikes", "market": "Porto"}
    assert "Paste the brief, upload it" in words(planner.post("/new/", {"format": "council"}), 400)
    assert words(planner.post("/new/", typed), 400).count("This format needs it") == 3
    planner.post("/new/", typed | {"budget": "EUR 90k", "objective": "900 riders", "campaign": "Search ads"})
    with agency.planner.tenant():
        run = runs_for(agency.planner).get()
    drive(run)
    assert agency.edition(run.id).run.status == "done"


def test_a_pasted_brief_can_be_checked_first_and_each_format_has_its_sample(agency, planner):
    assert "/check/?" in planner.post("/new/", FORM | {"check": ""}).url
    assert "private cars" in words(planner.get("/new/?sample&format=panel"))
