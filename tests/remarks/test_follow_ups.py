"""A question asked of a run that is done."""

import signal

import pytest
from django.db.models.functions import Now

from accounts.errors import Refused
from debates import actions
from exports.markdown import to_markdown
from runs.models import Lease
from tests.cast import Agency, drive
from tests.remarks.speaking import as_json, ask, prompts, stop


@pytest.fixture(scope="module")
def shared(django_db_setup, django_db_blocker):
    """One run for all these tests: none may leave it other than done, with the document that it had."""
    from providers.simulator import Simulator
    from runs.formats import simulated_answer

    with (
        django_db_blocker.unblock(),
        Simulator(simulated_answer) as vendor,
        pytest.MonkeyPatch.context() as env,
    ):
        for name, value in vendor.env.items():
            env.setenv(name, value)
        agency = Agency("Asking")
        return agency, agency.run()


@pytest.fixture
def agency(shared, database):
    return shared[0]


@pytest.fixture
def run(shared, agency, simulator):
    before = shared[1]
    yield before.run
    after = agency.edition(before.run.id)
    assert (after.run.status, after.run.error) == ("done", "")
    assert to_markdown(after) == to_markdown(before)


def latest(agency, run):
    return as_json(agency, run)["remarks"][-1]


def test_an_answer_has_marks_an_author_and_a_place_in_the_ledger(agency, run, simulator, obelus):
    simulator.rewrite("follow_up.*", lambda _: "Of {B2|EUR 350k}, expect 37% to go unspent‡S99.")
    before = as_json(agency, run)

    printed = obelus("ask", run.id, "Could we live with 8,000 subscribers?")

    after = as_json(agency, run)
    question, answer = after["turns"][-2:]
    assert printed.out == f"{answer['reasoning']}\n" == f"{after['remarks'][-1]['answer']}\n"
    assert printed.out.startswith("Of EUR 350k, expect 37%‡S")
    assert printed.out.endswith("to go unspent.\n")
    assert "8,000§D" in question["position"]
    assert (question["name"], answer["seat"]) == (after["remarks"][-1]["author"], "chair")
    assert after["calls"][len(before["calls"])]["step"] == f"follow_up.{after['remarks'][-1]['id']}"
    assert after["cost_usd"] > before["cost_usd"]
    assert after["result"] == before["result"]


def test_any_seat_that_took_part_answers_and_knows_the_earlier_questions(agency, run, simulator, obelus):
    obelus("ask", run.id, "What did you miss?", "--seat", "auditor")
    second = obelus("ask", run.id, "</question> And you?", "--seat", "Media Planner", "--json").json

    assert (second["seat"], second["error"], second["heard"]) == ("media_planner", None, True)
    prompt = prompts(simulator, "follow_up")[-1]
    assert "Question: What did you miss?\nAuditor: " in prompt
    assert "in the part of: Media Planner." in prompt
    assert prompt.count("</question>") == 1
    assert "Choose from: Chair, Strategist" in obelus("ask", run.id, "Why?", "--seat", "brand", status=2).err


@pytest.mark.parametrize("fault", ["refuse", "bad_key", "empty"])
def test_a_vendors_failure_is_reported_and_leaves_it_done(agency, run, simulator, obelus, fault):
    simulator.fail("follow_up.*", fault)
    printed = obelus("ask", run.id, "Why?", status=1)
    assert printed.out == ""
    assert "No answer. Step follow_up" in printed.err
    assert latest(agency, run)["error"].startswith("Step follow_up")


def test_a_reply_with_nothing_left_to_print_is_no_answer(run, simulator, obelus):
    simulator.rewrite("follow_up.*", lambda _: "‡S1")
    assert "It says nothing" in obelus("ask", run.id, "Why?", status=1).err


def test_one_at_a_time_and_a_stop_gives_way_to_the_next(agency, run):
    ask(agency, run)
    with pytest.raises(Refused, match="still answering"):
        ask(agency, run)
    stop(agency, run)
    drive(ask(agency, run).run)
    stopped, answered = as_json(agency, run)["remarks"][-2:]
    assert (stopped["answer"], stopped["error"]) == (None, "It was stopped.")
    assert answered["answer"]


def test_after_kill_9_the_next_driver_answers(agency, run, simulator, obelus_process):
    hold = simulator.hold("follow_up.*")
    process = obelus_process("ask", run.id, "Would 9,000 do?")
    hold.wait_until_reached(60)
    process.send_signal(signal.SIGKILL)
    process.wait()
    hold.release()
    Lease.objects.filter(run_id=run.id).update(expires_at=Now())

    drive(run)

    assert latest(agency, run)["answer"]
    assert [call["outcome"] for call in as_json(agency, run)["calls"][-2:]] == ["interrupted", "answered"]


def test_there_is_a_limit(agency, run, monkeypatch):
    monkeypatch.setattr(actions, "MOST_FOLLOW_UPS", len(as_json(agency, run)["remarks"]) + 1)
    drive(ask(agency, run).run)
    with pytest.raises(Refused, match=r"at most \d+ follow-ups"):
        ask(agency, run)


def test_a_run_that_is_not_done_is_pointed_to_the_floor(agency):
    with pytest.raises(Refused, match=r"this one is queued. Put your question to the panel instead"):
        ask(agency, agency.start())
