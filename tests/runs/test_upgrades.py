"""A run that one version began, and the next takes up, either finishes or says why it cannot."""

import json
from collections import Counter

import pytest

from runs.formats import formats
from runs.models import Call, Run
from tests.api.calling import Api
from tests.cast import drive, hand_back_at
from tests.web.visiting import address, visitor, words

OUTDATED = "This run was begun by another version of Obelus, and "


@pytest.fixture
def run(agency, simulator):
    """As the old version's workers left it when they were stopped, with the debate behind it."""
    started = agency.start()
    hand_back_at(simulator.hold("decision"), started)
    simulator.reset()
    return started


def as_it_was_then(agency, run, change):
    with agency.owner.tenant():
        prompts = Run.objects.get(pk=run.id).prompts
        change(prompts)
        Run.objects.filter(pk=run.id).update(prompts=prompts)


def taken_up(agency, run):
    drive(run)
    return Api(agency.planner).get(f"runs/{run.id}/")


def test_it_keeps_its_own_prompts_and_borrows_those_that_it_lacks(agency, run, simulator):
    def change(prompts):
        prompts["decision"] += " As it was worded then."
        for name in [name for name in prompts if name.startswith("section")]:
            del prompts[name]

    as_it_was_then(agency, run, change)
    assert taken_up(agency, run)["status"] == "done"
    assert simulator.steps_called[0] == "decision"
    assert simulator.requests[0].prompt.endswith("As it was worded then.")


def test_a_prompt_that_can_no_longer_be_filled_in_is_named(agency, run, simulator):
    as_it_was_then(agency, run, lambda prompts: prompts.update(decision="Decide by $an_old_placeholder."))
    ended = taken_up(agency, run)
    assert ended["status"] == "failed"
    assert ended["error"].startswith(f"{OUTDATED}this one cannot fill in the prompt 'decision'")
    assert (len(ended["turns"]), simulator.steps_called) == (8, [])


def test_a_reply_in_an_old_shape_is_asked_for_once_more(agency, run, simulator):
    with agency.owner.tenant():  # it came in just before the stop, so its step was never finished
        old_shape = json.dumps({"ruling": "Go ahead."})
        assert Call.objects.filter(step="decision").update(outcome="answered", stop="end", reply=old_shape)
    assert taken_up(agency, run)["status"] == "done"
    assert Counter(simulator.steps_called)["decision"] == 1
    assert "<your_last_reply>" in simulator.requests[0].prompt


def test_a_step_that_can_no_longer_be_read_is_named(agency, run, simulator, admin_connection):
    with admin_connection.transaction():
        admin_connection.execute("ALTER TABLE runs_step DISABLE TRIGGER USER")
        admin_connection.execute(
            "UPDATE runs_step SET output = '7' WHERE run_id = %s AND key = 'audit'", [run.id]
        )
        admin_connection.execute("ALTER TABLE runs_step ENABLE TRIGGER USER")
    ended = taken_up(agency, run)
    assert ended["error"].startswith(f"{OUTDATED}this one cannot read what its step audit left.")
    assert simulator.steps_called == []


def test_a_run_that_cannot_even_be_taken_up_fails_and_is_not_left_queued(agency):
    run = agency.start()
    with agency.owner.tenant():
        Run.objects.update(profile={})
    assert "fault of its own (KeyError" in taken_up(agency, run)["error"]


def test_runs_of_a_format_that_was_taken_out_can_still_be_read(agency, run, finished, obelus, monkeypatch):
    monkeypatch.delitem(formats(), "strategy")
    reason = f"{OUTDATED}this one has no format 'strategy'."
    assert taken_up(agency, run)["error"].startswith(reason)
    assert "this one has no format" in words(visitor(agency.planner).get(address(run)))
    assert reason in obelus("resume", run.id, status=1).err

    owners, delivered = finished[0], finished[1].run
    for page in (address(delivered), address(delivered, "document/"), "/runs/", "/"):
        assert "900 rental e-bikes" in words(visitor(owners.planner).get(page))
    assert Api(owners.planner).send("GET", f"runs/{delivered.id}/export/md/").status_code == 200
