"""What members put to a panel on a topic, and what they ask of it afterwards."""

from debates.actions import ask_follow_up, put_to_panel
from providers.types import Source
from tests.cast import drive
from tests.debates.panel_runs import TOPIC, Sat, carry_on, fields, labels, sit

STUDY = Source("https://example.org/ghent", "Ghent after the plan", "Traffic fell by 12% in the centre.")


def put(agency, run, text):
    with agency.planner.tenant():
        put_to_panel(agency.planner, run.id, text)


def follow_up(agency, sat, seat=""):
    run = sat.edition.run
    with agency.planner.tenant():
        ask_follow_up(agency.planner, run.id, "Why?", seat)
    drive(run)
    return Sat(agency, run.id)


def test_a_question_between_clashes_is_heard_there_and_answered_in_the_document(agency, simulator):
    simulator.rewrite("summing_up", fields(answers=[]), times=1)
    sat = carry_on(agency, sit(agency, depth="thorough", pause=True))
    assert "Clash 2" in sat.json["question"]
    put(agency, sat.edition.run, "What about deliveries?")
    while sat.status == "waiting":
        sat = carry_on(agency, sat)
    assert "What about deliveries?" in next(r.prompt for r in simulator.requests if r.step == "steer.2")
    assert sat.calls_of("summing_up") == 2
    [answered] = sat.result["answers"]
    assert answered["question"] == "What about deliveries?"
    assert answered["answer"] in sat.markdown

    name = sat.result["personas"][0]["name"]
    simulator.rewrite("follow_up.*", lambda _: "Start small. Everyone agreed that cars must go.")
    answer = follow_up(agency, sat, name).turns[-1]
    assert (answer["stage"], answer["seat"]) == ("Follow-up", "persona_1")
    agreed = " ".join(sat.result["convergence"])
    assert answer["reasoning"] == f"Start small. Every persona accepted these words in closing. {agreed}"


def test_a_follow_up_invents_no_source_and_no_agreement(agency, simulator):
    simulator.find("research.*", [STUDY])
    simulator.rewrite("closing.persona_1", labels(assents="none"))
    simulator.rewrite("summing_up", fields(answers=[{"number": 7, "text": "Nobody asked this."}]))
    run = agency.start(TOPIC, {"depth": "quick", "research": True}, "panel")
    put(agency, run, "What about deliveries?")
    drive(run)
    sat = Sat(agency, run.id)
    assert sat.result["answers"] == [{"question": "What about deliveries?", "answer": None}]
    assert "The summing-up gave no answer to this." in sat.markdown

    said = "Traffic fell [1]. Rents fell [9], says https://example.net/made-up. The panel agreed to close it."
    simulator.rewrite("follow_up.*", lambda _: said)
    answer = follow_up(agency, sat).turns[-1]
    assert answer["reasoning"] == (
        "Traffic fell. [1] [Speculation: Rents fell, says.] "
        "There was no point that every persona accepted in closing."
    )
    assert [note["url"] for note in answer["notes"]] == [STUDY.url]
