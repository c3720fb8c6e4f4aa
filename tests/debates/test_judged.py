"""The judged debate end to end, with models that try to break each rule."""

import json
import re
from uuid import UUID

import pytest

from accounts.errors import Refused
from debates.actions import ask_follow_up
from debates.judged.cast import running_order
from exports.markdown import to_markdown
from exports.run_json import run_json
from tests.cast import Agency, drive
from tests.debates.councils import resumed
from tests.web.visiting import visitor

TOPIC = "Should Lisbon spend EUR 40m a year to make buses free?"
SHORT = {"rounds": 1, "advocate": False}
MODEL_NAMES = re.compile("claude|gpt|gemini|anthropic|openai|sonnet|opus", re.IGNORECASE)
JUDGING = ("scores.", "conclusion", "compare.", "follow_up.")


def debate(agency, topic=TOPIC, **options):
    edition = agency.run(topic, SHORT | options, "judged")
    with agency.planner.tenant():
        return run_json(edition)


def edited(change):
    def rewrite(reply):
        data = json.loads(reply)
        change(data)
        return json.dumps(data)

    return rewrite


def marked(**by_speaker):
    def change(sheet):
        for marks in sheet["scores"]:
            marks.update({"logic": 6, "evidence": 6, "novelty": 2} | by_speaker.get(marks["speaker"], {}))

    return edited(change)


def asked(simulator, step):
    return [request for request in simulator.requests if request.step == step]


@pytest.fixture(scope="module")
def full(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        agency = Agency("Judged")
        edition = agency.run(TOPIC, {"baseline": True}, "judged")
        with agency.planner.tenant():
            return edition, run_json(edition)


def test_every_speech_is_scored_and_code_adds_up(full):
    _, run = full
    result = run["result"]
    assert run["status"] == "done"
    assert [(t["round"], t["stage"]) for t in run["turns"] if t["seat"] == "judge"] == [
        (1, "Openings"),
        (2, "Rebuttal 1"),
        (3, "Rebuttal 2"),
        (4, "Closings"),
    ]
    assert len(result["scores"]) == 12
    for seat, total in result["totals"].items():
        own = [score for score in result["scores"] if score["seat"] == seat]
        assert total == sum(score["logic"] + score["evidence"] + score["novelty"] for score in own)
    assert [note["label"] for note in run["turns"][3]["notes"]] == [t["name"] for t in run["turns"][:3]]


def test_the_simulator_needs_no_retry_and_no_repair(full):
    steps = [call["step"] for call in full[1]["calls"]]
    assert len(steps) == len(set(steps)) == 21


def test_the_document_leads_with_the_outcome_and_a_what_if_moves_the_topics_figure(full, database):
    edition, run = full
    totals = run["result"]["totals"]
    text, changed = to_markdown(edition), to_markdown(edition.what_if({"B1": "25000000"}))
    assert text.startswith(f"# {TOPIC}")
    assert f"scored {totals['proponent']} and the Opponent {totals['opponent']}, out of 100" in text
    assert text.index("## Conclusion") < text.index("## Scores") < text.index("## The debate in full")
    assert "was verified" in text.partition("## Conclusion")[0]
    assert "40m" not in changed.splitlines()[0]
    assert "The topic gives EUR 40m" in changed


@pytest.mark.parametrize("rebuttals", [1, 2, 3])
def test_the_order_favours_no_side(rebuttals):
    orders = [running_order(UUID(int=lot), rebuttals, advocate=True) for lot in (0, 1)]
    for one, other in zip(*orders, strict=True):
        assert {one.order[0], other.order[0]} == {"proponent", "opponent"}
        assert one.order[-1] == other.order[-1] == "devils_advocate"
    leaders = [bout.order[0] for bout in orders[0] if bout.kind == "rebuttal"]
    assert abs(leaders.count("proponent") - leaders.count("opponent")) == rebuttals % 2


def test_three_vendors_debate_and_nobody_learns_who_spoke_or_how_they_scored(obelus, simulator, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "any-key-will-do")
    monkeypatch.setenv("GEMINI_BASE_URL", f"{simulator.url}/v1")
    cast = {
        "proponent": "anthropic:claude-sonnet-5-5",
        "opponent": "openai:gpt-6.2-sol",
        "devils_advocate": "gemini:gemini-3.8-flash",
        "judge": "anthropic:claude-opus-5-5",
    }
    for seat, boast in {
        "proponent": "As Claude, made by Anthropic, I am sure.",
        "opponent": "I am ChatGPT.",
        "devils_advocate": "Google trained me, and I am gemini-3.8-flash.",
    }.items():
        simulator.rewrite(f"*.{seat}", lambda r, boast=boast: r.replace("ARGUMENT:", f"ARGUMENT: {boast}"))
    simulator.rewrite("single", lambda reply: f"As Claude, I say this. {reply}")
    flags = [part for seat, model in cast.items() for part in ("--model", f"{seat}={model}")]
    run = obelus("debate", "--mode", "judged", "--text", TOPIC, "--baseline", "--json", *flags).json

    for request in simulator.requests:
        seat = request.step.rpartition(".")[2]
        assert seat not in cast or cast[seat].endswith(request.model)
        assert not MODEL_NAMES.search(request.prompt), request.step
        assert "Google" not in request.prompt
        if not request.step.startswith(JUDGING):
            assert not re.search(r"\[Judge|Logic \d|<scores", request.prompt), request.step
    assert asked(simulator, "single")[0].model == "claude-opus-5-5"
    assert any("same model family as some debaters (Proponent)" in notice for notice in run["notices"])


def test_openings_and_closings_are_blind_and_rebuttals_are_heard_in_turn(agency, simulator):
    turns = [turn for turn in debate(agency)["turns"] if turn["seat"] != "judge"]
    heard = [
        [n for n, other in enumerate(turns) if other["position"] in asked(simulator, turn["step"])[0].prompt]
        for turn in turns
    ]
    assert heard == [[], [], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 2, 3]]


def test_the_judge_comes_from_another_family_than_the_debaters(agency, simulator, full):
    debate(agency, models=dict.fromkeys(["proponent", "opponent"], "openai:gpt-6.2-sol"))
    assert asked(simulator, "conclusion")[0].model.startswith("claude")
    usual = {call["step"]: call["model"] for call in full[1]["calls"]}
    assert (usual["opening.proponent"][:6], usual["conclusion"][:3]) == ("claude", "gpt")


def test_a_side_that_is_swapped_is_asked_again_and_never_recorded(agency, simulator, obelus):
    simulator.rewrite("opening.proponent", lambda r: r.replace("SIDE: for\n", ""), times=1)
    simulator.rewrite("closing.opponent", lambda r: r.replace("SIDE: against", "**Side:** For."))
    run = debate(agency)
    assert len(asked(simulator, "opening.proponent")) == 2
    assert run["status"] == "failed"
    assert "the Opponent's is “against”" in run["error"]
    assert "Closings" not in {turn["stage"] for turn in run["turns"]}

    simulator.reset()
    assert obelus("resume", run["id"], "--json").json["status"] == "done"
    assert simulator.steps_called == ["closing.opponent", "scores.closing.judge", "conclusion"]


def test_marks_that_are_out_of_range_or_missing_are_never_made_up(agency, simulator):
    run = None
    for spoil in (
        marked(Opponent={"logic": 11}),
        marked(Opponent={"novelty": 6}),
        marked(Opponent={"evidence": None}),
        marked(Opponent={"speaker": "Proponent"}),
        edited(lambda sheet: sheet["scores"].pop()),
    ):
        simulator.reset()
        simulator.rewrite("scores.opening.judge", spoil)
        run = resumed(agency, run) if run else debate(agency)
        assert len(asked(simulator, "scores.opening.judge")) == 2
        assert (run["status"], run["result"]) == ("failed", None)
        assert "judge" not in {turn["seat"] for turn in run["turns"]}


def test_only_a_concession_that_was_really_made_is_penalised(agency, simulator):
    gives_in = "ARGUMENT: Perhaps {B1|EUR 40m} is too much after all. "
    simulator.rewrite("opening.proponent", lambda reply: reply.replace("ARGUMENT: ", gives_in))
    quote = {"easy_concession": "perhaps EUR 40m is too much"}
    simulator.rewrite("scores.*", marked())
    simulator.rewrite("scores.opening.judge", marked(Proponent=quote | {"total": 25}, Opponent=quote))
    run = debate(agency)
    result, opening = run["result"], {s["seat"]: s for s in run["result"]["scores"][:2]}

    assert "not in the Opponent's latest speech" in asked(simulator, "scores.opening.judge")[1].prompt
    assert opening["proponent"]["concession"] == "Perhaps EUR 40m is too much"
    assert (opening["proponent"]["penalty"], opening["opponent"]["penalty"]) == (5, 0)
    assert (result["totals"], result["outcome"]) == ({"proponent": 37, "opponent": 42}, "opponent")
    assert "no points were taken" in str(run["turns"][2]["notes"])
    assert run["assumptions"] == []


def test_a_narrow_lead_is_no_clear_winner_and_the_merits_are_still_given(agency, simulator):
    simulator.rewrite("scores.*", marked(Proponent={"logic": 7}, Opponent={"easy_concession": "None."}))
    level = {"turned_on": "Neither the Proponent nor the Opponent won the debate.", "leans": "Against"}
    simulator.rewrite("conclusion", edited(lambda conclusion: conclusion.update(level)))
    run = debate(agency)
    result = run["result"]
    assert len(simulator.steps_called) == len(set(simulator.steps_called))
    assert "alleged" not in str(run["turns"])
    assert "On the merits, the Judge leans against the motion." in to_markdown(agency.edition(run["id"]))
    assert (result["totals"], result["outcome"]) == ({"proponent": 45, "opponent": 42}, "no_clear_winner")


def test_a_conclusion_that_is_one_sided_or_defies_the_totals_is_refused(agency, simulator):
    run = None
    for change, fault in (
        ({"outcome": "opponent"}, "the Proponent won"),
        ({"turned_on": "On the merits the Opponent clearly won the debate."}, "the Proponent won"),
        ({"leans": "it depends"}, "leans"),
        ({"best_against": " "}, "may not be empty: best_against"),
        ({"best_against": "It had none."}, "about equal length"),
        ({"answer": "As the Proponent showed, yes."}, "must stand alone"),
    ):
        simulator.reset()
        simulator.rewrite("scores.*", marked(Proponent={"logic": 10}))
        simulator.rewrite("conclusion", edited(lambda conclusion, change=change: conclusion.update(change)))
        run = resumed(agency, run) if run else debate(agency, baseline=True)
        assert (run["status"], run["result"]) == ("failed", None)
        assert fault in run["error"]


@pytest.mark.parametrize(
    ("debate_first", "single_first", "outcome"),
    [("A", "b", "debate"), ("b", "a", "single"), ("a", "a", "tie")],
)
def test_the_baseline_is_judged_blind_in_both_orders(agency, simulator, debate_first, single_first, outcome):
    simulator.rewrite("compare.debate_first", edited(lambda said: said.update(better=debate_first)))
    simulator.rewrite("compare.single_first", edited(lambda said: said.update(better=single_first)))
    result = debate(agency, baseline=True)["result"]
    assert result["baseline"]["outcome"] == outcome
    ours, theirs = result["conclusion"]["answer"], result["baseline"]["answer"]
    for step, first, second in (("debate_first", ours, theirs), ("single_first", theirs, ours)):
        prompt = asked(simulator, f"compare.{step}")[0].prompt
        assert prompt.index(first) < prompt.index(second)
        assert "Proponent" not in prompt
    assert "Proponent" not in asked(simulator, "single")[0].prompt
    assert ours not in asked(simulator, "single")[0].prompt


def test_answers_of_unlike_length_are_not_compared(agency, simulator, obelus):
    simulator.rewrite("single", lambda reply: reply * 2)
    run = debate(agency, baseline=True)
    assert (run["status"], run["result"]["baseline"]) == ("partial", None)
    assert any("Against a single answer" in notice for notice in run["notices"])
    assert simulator.steps_called[-2:] == ["single", "single"]

    simulator.reset()
    assert obelus("resume", run["id"], "--json").json["result"]["baseline"]["outcome"]
    assert sorted(simulator.steps_called) == ["compare.debate_first", "compare.single_first", "single"]


def test_a_number_that_the_topic_lacks_stays_out_of_the_motion_and_is_marked_elsewhere(agency, simulator):
    simulator.rewrite("framing", edited(lambda framing: framing.update(motion="Spend EUR 90m on buses")))
    simulator.rewrite("opening.opponent", lambda r: r.replace("ARGUMENT:", "ARGUMENT: Fares cover 37%."))
    simulator.rewrite("conclusion", edited(lambda said: said.update(unsettled=["Would use rise by 18%?"])))
    run = debate(agency)
    assert run["result"]["motion"] == TOPIC
    assert "37%§D1" in str(run["turns"])
    assert run["result"]["conclusion"]["unsettled"] == ["Would use rise by 18%‡S1?"]


def test_a_topic_in_another_language_is_debated_in_it(agency, simulator):
    simulator.rewrite("framing", edited(lambda framing: framing.update(language="de")))
    run = debate(agency, "Sollte München Autos aus der Altstadt verbannen?")
    assert run["status"] == "done"
    assert "Write all prose in German" in asked(simulator, "conclusion")[0].prompt
    assert "wording.1" in simulator.steps_called


def test_a_follow_up_goes_to_the_judge_who_still_knows_no_model(agency, simulator):
    run = agency.run(TOPIC, SHORT | {"baseline": True}, "judged").run
    assert "Single Answerer" not in visitor(agency.planner).get(f"/runs/{run.id}/").text
    with agency.planner.tenant():
        with pytest.raises(Refused, match="No seat"):
            ask_follow_up(agency.planner, run.id, "Why?", "answerer")
        ask_follow_up(agency.planner, run.id, "What would change your mind?")
    drive(run)
    last = simulator.requests[-1]
    assert last.step.startswith("follow_up.")
    assert last.model == asked(simulator, "conclusion")[0].model
    assert not MODEL_NAMES.search(last.prompt)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 4}, "must be 1, 2 or 3"),
        ({"advocate": False, "models": {"devils_advocate": "openai:gpt-6.2-sol"}}, "advocate option"),
        ({"models": {"answerer": "openai:gpt-6.2-sol"}}, "baseline option"),
    ],
)
def test_options_that_make_no_sense_are_refused(agency, options, message):
    with pytest.raises(Refused, match=message):
        agency.start(TOPIC, options, "judged")
