from urllib.parse import urlencode

from providers.profiles import Profile
from runs.actions import profile_for, profile_for_new_runs, run_for, runs_for
from runs.formats import format_named
from tests.api.calling import Api
from tests.cast import BRIEF, QUICK, QUICK_OPTIONS, drive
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


def test_the_estimate_follows_each_choice(agency, planner, monkeypatch):
    monkeypatch.setenv("OBELUS_PACE", "1")

    def estimate(**asked):
        answer = Api(agency.planner).get(f"estimate/?{urlencode(asked)}")
        return answer["cost_usd"], answer["seconds"]

    usual, fewer_rounds = estimate(), estimate(rounds=2)
    assert fewer_rounds[0] < usual[0]
    assert fewer_rounds[1] < usual[1]
    assert estimate(roster=",".join(QUICK["roster"]))[0] < usual[0] < estimate(characters=50_000)[0]
    assert estimate(profile="economy")[0] < usual[0]
    assert estimate(format="judged", advocate="false") < estimate(format="judged")

    def on_the_form(**chosen):
        return words(planner.get("/new/estimate/", {"rounds": 2, "seats": QUICK["roster"], **chosen}))

    assert f"${estimate(rounds=2, roster=','.join(QUICK['roster']))[0]:.2f}" in on_the_form()
    assert on_the_form(**{"model-skeptic": "anthropic:claude-opus-5-5"}) != on_the_form()
    assert "A roster has 4 to 9" in on_the_form(seats=["skeptic", "media_planner"])
    assert "There is no profile 'deluxe'" in on_the_form(profile="deluxe")


def test_every_door_pins_the_economy_profile_and_keeps_the_deciding_model_strong(agency, planner, obelus):
    def smaller(run_id):
        with agency.planner.tenant():
            pinned, usual = Profile.from_json(run_for(agency.planner, run_id).profile), profile_for_new_runs()
        assert pinned.name == "economy"
        return {role for role, model in pinned.models.items() if model != usual.models[role]}

    api = Api(agency.planner)
    on_the_web = planner.post("/new/", FORM | {"profile": "economy"}).url.split("/")[2]
    asked = {"brief": api.get(f"runs/{on_the_web}/")["brief"], "format": "judged", "profile": "economy"}
    assert smaller(on_the_web) == {"builder", "adversary"}
    assert smaller(api.post("runs/", asked, 201)["id"]) == {"builder", "synthesiser"}  # its judge decides
    assert "standard, economy" in api.post("runs/", asked | {"profile": ""}, 400)["message"]
    run = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--profile", "economy", "--json").json
    assert (run["status"], smaller(run["id"])) == ("done", {"builder", "adversary"})


def test_economy_keeps_a_campaigns_reviewer_strong_unless_its_model_is_chosen(agency):
    with agency.planner.tenant():
        usual, economy, chosen = (
            profile_for(format_named("campaign"), name, seats)
            for name, seats in ((None, {}), ("economy", {}), ("economy", {"reviewer": "openai:gpt-6-luna"}))
        )
    assert economy.seats["reviewer"] == usual.models["builder"] != economy.models["builder"]
    assert (usual.seats, chosen.seats["reviewer"].name) == ({}, "gpt-6-luna")


def test_economy_is_not_offered_where_it_would_change_nothing(planner, monkeypatch):
    assert "Economy" in words(planner.get("/new/"))
    monkeypatch.setenv("GEMINI_API_KEY", "never-used")
    assert "Economy" not in words(planner.get("/new/"))
