"""Each door offers whatever is in the registry."""

from playwright.sync_api import expect

from runs.formats import every_option, formats
from tests.api.calling import schema
from tests.cast import BRIEF
from tests.rosters.keeping import runs_of
from tests.web.visiting import words


def test_the_api_lists_and_starts_every_format(api, brief, quiz):
    listed = {found["name"]: found for found in api.all_of("formats/")}
    assert list(listed) == list(formats())
    assert listed["quiz"]["seats"] == []
    assert [(o["name"], o["default"], o["choices"]) for o in listed["quiz"]["options"]] == [
        ("level", None, ["easy", "hard"]),
        ("hints", False, []),
        ("teams", [], []),
    ]
    locked = [seat["key"] for seat in listed["strategy"]["seats"] if seat["required_because"]]
    assert locked == ["skeptic", "media_planner"]
    for name in listed:
        assert api.post("runs/", {"brief": brief, "format": name}, 201)["format"] == name


def test_the_schema_describes_every_option():
    described = schema()["components"]["schemas"]["NewRun"]["properties"]
    assert described.keys() >= {"roster", "models", "saved_roster"}
    for option in every_option():
        field = described[option.name]
        assert option.help in [choice.get("description") for choice in (field, *field.get("anyOf", ()))]


def test_each_door_takes_each_kind_of_option(api, planner, obelus, agency, brief, quiz):
    asked = {"level": "hard", "teams": ["Owls", "Larks"]}
    api.post("runs/", {"brief": brief, "format": "quiz", **asked}, 201)
    planner.post("/new/", {"format": "quiz", "text": "Birds", "level": "hard", "teams": "Owls\r\n\r\nLarks"})
    flags = ("--level", "hard", "--team", "Owls", "--team", "Larks")
    obelus("debate", "--mode", "quiz", "--text", "Birds", *flags, status=None)
    assert [run.options for run in runs_of(agency)] == [asked | {"hints": False}] * 3
    assert "Birds Quiz ·" in words(planner.get("/"))
    assert "100%" in obelus("debate", "--help").out


def test_an_option_of_another_format_is_refused_by_name(api, obelus, brief, quiz):
    assert "no option 'level'" in api.post("runs/", {"brief": brief, "level": "easy"}, 400)["message"]
    error = api.post("runs/", {"brief": brief, "format": "quiz", "roster": ["skeptic"]}, 400)
    assert "The Quiz format has no option 'roster'" in error["message"]
    assert "no option 'hints'" in obelus("debate", "--text", BRIEF, "--hints", status=2).err


def test_the_form_shows_only_what_the_format_declares(planner, quiz):
    strategy, topic = words(planner.get("/new/")), planner.get("/new/?format=quiz")
    assert all(offered.answers in strategy for offered in formats().values())
    for own in ("Budget", "Always sits: somebody must say how the plan fails"):
        assert (own in strategy, own in words(topic)) == (True, False)
    for own in ("The topic", "Offer hints", "Teams"):
        assert (own in strategy, own in words(topic)) == (False, True)
    assert 'id="id_hints" checked' in topic.text


def test_changing_format_keeps_what_was_typed_and_a_hidden_point_is_not_stated(planner, agency, quiz):
    typed = {"text": BRIEF, "client": "Newcomer", "budget": "EUR 9,000", "teams": "Owls"}
    for shown, wanted in (("strategy", "quiz"), ("quiz", "strategy")):
        html = planner.post("/new/", typed | {"format": shown, "show_format": wanted}).text
        assert f'name="format" value="{wanted}"' in html
        assert all(text in html for text in typed.values())
    assert runs_of(agency) == []
    planner.post("/new/", typed | {"format": "quiz"})
    assert runs_of(agency)[0].brief_version.settled == {}


def test_every_format_starts_as_its_form_stands_with_no_script(browser, stack, simulator):
    simulator.fail("*", "bad_key")  # that a run starts is enough
    running = stack()
    page = browser.new_context(java_script_enabled=False, viewport={"width": 390, "height": 800}).new_page()
    page.goto(running.sign_in_link)
    page.goto(running.url + "/new/")
    home = page.url
    page.get_by_role("link", name="Rosters").click()
    page.get_by_role("link", name="Add a seat").click()
    page.get_by_label("Name").fill("Grocer")
    page.get_by_label("Mandate").fill("Mind the shelf.")
    page.get_by_role("button", name="Save the seat").click()
    page.get_by_text("Add a roster").click()
    page.get_by_role("button", name="Strategy").click()
    page.get_by_label("Name").fill("Retail")
    page.get_by_role("checkbox", name="Grocer").check()
    page.get_by_label("Model for Grocer").fill("openai:gpt-own")
    page.get_by_role("button", name="Save the roster").click()

    page.goto(home)
    page.get_by_label("2 rounds").check()
    page.get_by_role("button", name="Retail").click()
    expect(page.get_by_label("Model for Grocer")).to_have_value("openai:gpt-own")
    expect(page.get_by_label("2 rounds")).to_be_checked()

    for offered in formats().values():
        page.locator("[name=text]").fill(BRIEF)
        page.get_by_role("button", name=offered.answers).click()
        page.get_by_label("Title").press("Enter")
        page.wait_for_url("**/runs/*/")
        page.goto(running.url + "/runs/")
        expect(page.locator("#runs .meta").first).to_contain_text(offered.title)
        page.goto(home)
