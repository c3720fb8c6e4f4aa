"""A panel from topic to document, with models that try to break each of its rules."""

import json
from collections import Counter

import pytest

from accounts.errors import Refused
from config import ROOT
from debates.rosters.actions import save_seat
from exports.document import Fold
from tests.debates.panel_runs import TOPIC, Sat, carry_on, fields, labels, sit

PERSONA_TURNS = "*.persona_*"


def folds(sat):
    return [b for section in sat.edition.document.sections for b in section.blocks if isinstance(b, Fold)]


def test_the_sample_runs_every_stage_with_no_retry(agency, obelus, simulator):
    output = obelus("debate", ROOT / "samples/car-free-centre-topic.txt", "--mode", "panel", "--json")
    sat = Sat(agency, output.json["id"])
    assert set(Counter(simulator.steps_called).values()) == {1}
    stages = ["Openings", "Clash 1", "Clash 2", "Pressure test", "Closings"]
    assert list(dict.fromkeys(turn["stage"] for turn in sat.turns)) == stages
    assert sat.interventions == ["question", "quiet", "question", "pressure", "common_ground"]
    assert sat.seats_in("clash.1.volley") == ["persona_1", "persona_4"] * 2
    assert len(sat.seats_in("clash.2.volley")) == 2
    assert sat.seats_in("clash.1.quiet") == ["persona_2", "persona_3"]
    assert [section.key for section in sat.edition.document.sections] == [
        *("in_short", "motion", "cast", "debate", "tensions", "convergence", "strongest", "depends_on"),
        *("recommendation", "open_questions", "method"),
    ]
    assert all(sat.result["recommendation"].values())
    assert "The rest were" not in sat.markdown
    assert all(p[key] for p in sat.result["personas"] for key in ("identity", "motive", "fear", "voice"))

    opening = sat.turn("opening.persona_1")
    openings = [request.prompt for request in simulator.requests if request.step.startswith("opening.")]
    assert not any(opening["position"] in prompt for prompt in openings)
    moderated = [r.prompt for r in simulator.requests if r.step.startswith(("steer", "summing_up"))]
    assert not any(vendor in prompt.lower() for prompt in moderated for vendor in ("claude", "gpt"))


def test_an_exploration_has_no_recommendation_whatever_the_model_gives(agency, simulator):
    simulator.rewrite("frame", fields(type="decision"))
    simulator.rewrite("summing_up", fields(recommendation="Close it at once.", assumption="It works."))
    sat = sit(agency, "Should we spend EUR 1.2 million on closing the centre to cars?", type="exploration")
    assert (sat.result["type"], sat.result["recommendation"]) == ("exploration", None)
    assert "Close it at once" not in sat.markdown
    assert folds(sat) == []  # a quick panel is short enough to print whole

    assert sat.json["assumptions"] == []  # the motion's figure is the topic's own, so a what-if reaches it
    changed = sat.edition.what_if({"B1": "900000"})
    assert "900,000" in changed.sheet.spell(changed.document.sections[1].blocks[0].text)


def test_a_recommendation_needs_its_assumption_and_a_resume_pays_only_for_that(agency, simulator):
    simulator.rewrite("summing_up", fields(assumption=" "))
    sat = sit(agency, research=True)
    assert sat.status == "failed"
    assert "assumption must say something" in sat.json["error"]
    simulator.reset()
    resumed = carry_on(agency, sat)
    assert (resumed.status, simulator.steps_called) == ("done", ["summing_up"])
    assert resumed.turns == sat.turns
    assert resumed.result["sources"]


def test_an_ambiguous_topic_is_asked_about_once(agency, simulator):
    simulator.rewrite("frame", fields(question="The planet or the metal?", reading="as the planet."))
    sat = sit(agency, "Mercury", ask=True)
    assert (sat.status, sat.json["question"]) == ("waiting", "The planet or the metal?")
    assert simulator.steps_called == ["frame"]
    sat = carry_on(agency, sat, "Should dentists stop using the metal?")
    assert (sat.status, sat.result["motion"]) == ("done", "Should dentists stop using the metal?")


def test_with_nobody_to_ask_the_reading_taken_is_stated(obelus, simulator):
    simulator.rewrite("frame", fields(question="The planet or the metal?", reading="as the planet."))
    document = obelus("debate", "--text", "Mercury", "--mode", "panel", "--depth", "quick").out
    assert document.index("The reading taken: as the planet.") < document.index("## In short")


def test_the_cast_can_be_reviewed_and_changed(agency, simulator):
    sat = sit(agency, review_cast=True)
    assert (sat.status, sat.turns) == ("waiting", [])
    assert "(the skeptic)" in sat.json["question"]
    assert TOPIC in sat.json["question"]
    simulator.rewrite(
        "cast.2", lambda reply: reply.replace(json.loads(reply)["personas"][1]["name"], "Bo Driver")
    )
    sat = carry_on(agency, sat, "Put a bus driver on it.")
    assert "Put a bus driver on it." in simulator.requests[-1].prompt
    assert "Bo Driver" in sat.json["question"]
    sat = carry_on(agency, sat)
    assert sat.turn("opening.persona_2")["name"] == "Bo Driver"
    assert [step for step in simulator.steps_called if step.startswith("cast")] == ["cast.1", "cast.2"]


def test_given_personas_are_kept_word_for_word_and_a_skeptic_is_added(agency, obelus, simulator):
    def spoil(reply):
        first = json.loads(reply)["personas"][0] | {"name": "Bob", "identity": "A rich banker."}
        return json.dumps({"personas": [first]})

    simulator.rewrite("cast.1", spoil)
    given = ["Marta, a florist with 3 vans who *hates* $rules", "a tired bus driver"]
    with agency.owner.tenant():
        own = save_seat(agency.owner, name="Counsel", mandate="Watch what the law allows.")
    personas = [argument for words in given for argument in ("--persona", words)]
    options = ("--mode", "panel", "--depth", "quick", "--seats", "Counsel", "--json")
    cast = obelus("debate", "--text", TOPIC, *options, *personas).json["result"]["personas"]
    assert [p["name"] for p in cast] == ["Marta", "a tired bus driver", "Counsel", "The Skeptic"]
    assert [p["identity"] for p in cast if p["given"]] == [*given, own.mandate]
    assert [p["skeptic"] for p in cast] == [False, False, False, True]
    prompt = next(request.prompt for request in simulator.requests if request.step == "opening.persona_1")
    assert given[0] in prompt
    assert "banker" not in prompt


def test_more_personas_than_can_sit_are_refused(agency):
    with pytest.raises(Refused, match="at most 5 personas, and you gave 6"):
        agency.start(TOPIC, {"personas": list("abcdef")}, "panel")


def test_no_panel_sits_without_its_skeptic(agency, simulator):
    simulator.fail("opening.persona_3", "refuse")
    sat = sit(agency)
    assert sat.status == "failed"
    assert "The skeptic was not heard" in sat.json["error"]


def test_a_moderator_who_never_tires_gets_three_clashes_one_recast_and_a_loop_cut(agency, simulator):
    simulator.rewrite("clash.1.volley.[13].*", labels(argument="Cleaner streets bring families back."))
    simulator.rewrite("steer.*", fields(state="flat"))
    simulator.rewrite(
        "cast.1", lambda reply: reply.replace(json.loads(reply)["personas"][-1]["name"], "Di Doubt")
    )
    simulator.rewrite("recast.decision", fields(leaves="Di Doubt"))
    sat = sit(agency, depth="thorough")
    assert (sat.interventions.count("question"), sat.interventions.count("recast")) == (3, 1)
    assert [persona["left"] for persona in sat.result["personas"]] == [False] * 5
    assert sat.seats_in("recast.opening") == ["persona_5"]
    assert "persona_5" in sat.seats_in("closing")
    assert len(sat.seats_in("clash.1.volley")) == 3
    assert sat.interventions[:3] == ["recast", "question", "loop"]
    assert "we have heard that already" in sat.markdown

    condensed, full = sat.markdown.split("<details>")
    opening = sat.turn("opening.persona_1")
    assert "Each turn is cut to its point" in condensed
    assert opening["position"] in condensed
    assert opening["reasoning"] not in condensed
    assert opening["reasoning"] in full


def test_at_a_full_table_the_newcomer_replaces_nobody_that_the_user_gave(agency, simulator):
    def add_one(reply):
        personas = json.loads(reply)["personas"]
        return json.dumps({"personas": [*personas, personas[0] | {"given": 0, "name": "Spare Part"}]})

    simulator.rewrite("cast.1", add_one)
    simulator.rewrite("steer.1", fields(state="flat"))
    simulator.rewrite("recast.decision", fields(leaves="Ana"))
    sat = sit(agency, personas=["Ana: a baker", "Ben: a cyclist", "Cleo: a nurse"])
    assert [persona["name"] for persona in sat.result["personas"] if persona["left"]] == ["Spare Part"]
    assert sat.seats_in("closing.")[1:] == ["persona_1", "persona_2", "persona_3", "persona_4", "newcomer"]
    assert "Spare Part had left, and was not asked." in sat.markdown


def test_the_document_says_that_surplus_personas_and_points_were_left_out(agency, simulator):
    def add_three(reply):
        personas = json.loads(reply)["personas"]
        more = [personas[0] | {"name": name} for name in ("Ana", "Ben", "Cleo")]
        return json.dumps({"personas": [*personas, *more]})

    points = ["Ask first.", "Go slowly.", "Keep the buses.", "Count the shoppers.", "Plant trees."]
    simulator.rewrite("cast.1", add_three)
    simulator.rewrite("closing.decision", fields(points=points))
    markdown = sit(agency).markdown
    assert not any(words in markdown for words in ("Cleo", "Plant trees"))
    assert "More personas were proposed than a panel seats." in markdown
    assert "more points than a panel votes on." in markdown


def test_a_moderator_cannot_skip_the_clash_or_spare_anyone_the_pressure(agency, simulator):
    simulator.rewrite("steer.*", fields(state="exhausted", first="Nobody", second="Nobody"))
    simulator.rewrite("pressure.decision", fields(front_runner="Nobody", weakest="Nobody"))
    sat = sit(agency)
    assert sat.seats_in("clash.1.volley") == ["persona_1", "persona_3"]  # the surest, for and against
    assert sat.seats_in("pressure") == ["moderator", "persona_2", "persona_3", "persona_1"]
    assert sat.turn("pressure.test.persona_3.attack")["challenged"] == ["persona_1"]


def test_what_code_says_of_a_moderators_odd_replies_is_true(agency, simulator):
    def trail_and_lead(reply):
        return fields(front_runner=json.loads(reply)["weakest"])(reply)

    simulator.rewrite("frame", fields(reading="As it stands.", stakes="Much (https://example.net/made-up)."))
    simulator.rewrite("pressure.decision", trail_and_lead)
    simulator.rewrite("closing.decision", fields(points=["https://example.net/made-up", "Ask first."]))
    simulator.rewrite("opening.persona_2", labels(confidence=99))
    sat = sit(agency)
    assert sat.result["reading"] is None
    assert "made-up" not in sat.markdown
    assert sat.result["convergence"] == ["Ask first."]
    # The hardest question was written for persona_2, so it is the front-runner that changes.
    assert sat.seats_in("pressure") == ["moderator", "persona_2", "persona_3", "persona_1"]


def test_those_between_the_sides_are_not_taken_to_agree(agency, simulator):
    simulator.rewrite(PERSONA_TURNS, labels(side='"Undecided"', concedes="Nothing this turn."))
    simulator.rewrite("closing.persona_1", labels(concedes="Nothing, except that it costs more."))
    sat = sit(agency)
    assert set(Counter(simulator.steps_called).values()) == {1}
    assert "sharpen" not in sat.interventions
    concessions = [persona["concession"] for persona in sat.result["personas"]]
    assert concessions == ["Nothing, except that it costs more.", None, None]


def test_early_agreement_is_sharpened_and_then_recast_though_the_moderator_sees_nothing(agency, simulator):
    simulator.rewrite(PERSONA_TURNS, labels(side="for"))
    simulator.rewrite("steer.1", fields(state="divided"))
    simulator.rewrite("steer.[23]*", fields(state="exhausted"))
    sat = sit(agency, depth="thorough")
    assert [kind for kind in sat.interventions if kind in ("sharpen", "recast")] == ["sharpen", "recast"]
    assert "agreeing too soon" in sat.turn("clash.1.question.moderator")["reasoning"]


def test_a_long_or_evasive_turn_is_asked_for_again_once(agency, simulator):
    simulator.rewrite("opening.persona_1", labels(argument="on and " * 100))
    simulator.rewrite("clash.1.volley.1.*", labels(challenge="I have nothing to answer."), times=1)
    simulator.rewrite("closing.persona_1", lambda reply: reply.replace("CONCEDES", "ARGUMENT"), times=1)
    sat = sit(agency)
    steps = ("opening.persona_1", "clash.1.volley.1.persona_1", "closing.persona_1", "opening.persona_2")
    assert list(map(sat.calls_of, steps)) == [2, 2, 2, 1]
    assert sat.turn(steps[1])["challenged"] == ["persona_3"]
    assert sat.result["personas"][0]["concession"]


@pytest.mark.parametrize("dissent", ["qualified", "absent"])
def test_no_agreement_is_reported_that_was_not_reached(agency, simulator, dissent):
    simulator.rewrite("closing.persona_[13]", labels(assents="A, B, C, Z"))
    if dissent == "absent":
        simulator.fail("closing.persona_2", "refuse")
    else:
        simulator.rewrite("closing.persona_2", labels(assents="A only if I am paid, and never B"))
    claim = fields(in_short="Try it. The panel agrees that cars must go.", convergence=["Cars must go."])
    simulator.rewrite("summing_up", claim)
    sat = sit(agency)
    holdout = sat.result["personas"][1]["name"]
    assert (sat.result["convergence"], sat.result["in_short"]) == ([], "Try it.")
    assert [point["not_accepted_by"] for point in sat.result["not_agreed"]] == [[holdout]] * 3
    assert "No convergence." in sat.markdown
    assert "must go" not in sat.markdown


def test_a_topic_in_another_language_is_written_up_in_it(agency, simulator):
    german = {"moderator": "Moderation", "speculation": "Vermutung", "section_in_short": "Kurz gesagt"}
    simulator.rewrite("frame", fields(language="de"))
    simulator.rewrite("wording.*", fields(phrases=[{"key": k, "text": text} for k, text in german.items()]))
    simulator.rewrite("opening.persona_1", labels(argument="[Vermutung: Die Luft wird besser.]"))
    sat = sit(agency, "Soll die Altstadt für Autos gesperrt werden?", research=True)
    assert sat.turn("opening.persona_1")["reasoning"] == "[Vermutung: Die Luft wird besser.]"
    assert sat.turn("clash.1.question.moderator")["name"] == "Moderation"
    assert "## Kurz gesagt" in sat.markdown
    assert "Write all prose in German" in simulator.requests[-1].prompt
