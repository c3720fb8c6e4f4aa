"""Who works when and on what, what it costs, and starting from earlier work."""

import threading

import pytest

from accounts.errors import Refused
from departments.actions import clear_claim, rerun_department, start_from_strategy
from departments.models import Artifact
from exports.run_json import run_json
from provenance.facts import add_rate
from runs.actions import resume_run, stop_run
from tests.cast import drive, wait_until
from tests.departments.campaigns import MATTRESS, Campaign, changed
from tests.departments.packages import shared_held
from tests.web.visiting import address, visitor


def test_each_agent_has_its_model_and_each_department_its_bill(database):
    run = shared_held().json
    families = {
        call["step"].split(".")[1]: call["model"].split("-")[:2]
        for call in run["calls"]
        if "." in call["step"]
    }
    assert families.pop("skeptic")[0] == families.pop("critic")[0] == "gpt"
    assert families.pop("drafter") == ["claude", "opus"]
    assert all(family == ["claude", "sonnet"] for family in families.values())
    assert sum(spent["cost_usd"] for spent in run["departments"]) == pytest.approx(run["cost_usd"])
    assert sum(spent["calls"] for spent in run["departments"]) == len(run["calls"])


def test_claude_reads_one_growing_prefix_and_a_bad_head_is_asked_for_with_its_schema(agency, simulator):
    more = {"claim": "K1", "banned": ["heirloom bed"], "substitutes": []}
    simulator.rewrite("comms.intake.1.head", changed(language=[more]))
    replies = iter(["Here is my idea, in prose."])
    simulator.rewrite("creative.concept.1.head", lambda reply: next(replies, reply))
    calls = {call["step"]: call for call in Campaign.run(agency).json["calls"]}

    asked = [r for r in simulator.requests if "claude" in r.model and "." in r.step]
    assert [r.step for r in asked if "format" in r.body.get("output_config", {})] == [
        "creative.concept.1.head"
    ]
    assert "heirloom bed" in next(r.prompt for r in asked if r.step == "comms.drafter.1.head")
    in_turn = ("creative.art.1.head", "comms.comms_strategist.1.head", "comms.reviewer.1.head")
    read = [calls[step]["cache_read_tokens"] for step in in_turn]
    assert 0 < read[0] <= read[1] < read[2]
    design = [call for step, call in calls.items() if ".design_brief.1." in step]
    assert sum(call["cache_write_tokens"] for call in design) < design[-1]["cache_read_tokens"]


def test_a_head_unblocks_the_next_agent_and_stop_keeps_what_is_finished(agency, simulator):
    hold, run = simulator.hold("creative.concept.1.body.*"), agency.start(MATTRESS, mode="campaign")
    worker = threading.Thread(target=drive, args=[run])
    worker.start()
    wait_until(lambda: "creative.art.1.body.1" in simulator.steps_finished, 60)
    assert "creative.critic.1.head" not in simulator.steps_called

    with agency.planner.tenant():
        stop_run(agency.planner, run.id)
    worker.join(30)
    hold.release()

    with agency.planner.tenant():
        stopped = run_json(agency.edition(run.id))
        resume_run(agency.planner, run.id)
    assert [version["agent"] for version in stopped["versions"]] == [
        "audience",
        "positioning",
        "media",
        "skeptic",
    ]
    assert {"creative.concept.1.body.1"} <= {
        c["step"] for c in stopped["calls"] if c["outcome"] == "interrupted"
    }
    assert stopped["departments"][0]["cost_usd"] > 0
    simulator.reset()
    drive(run)
    assert Campaign(agency, run.id).result["standing"] == "approved"
    assert not any(step.startswith("marketing") for step in simulator.steps_called)


def test_a_department_has_a_time_limit(agency, simulator, settings):
    settings.OBELUS_RUN_MINUTES = 0.1
    simulator.hold("marketing.audience.1.head")
    assert agency.run(MATTRESS, mode="campaign").run.error.startswith("Marketing reached its limit")


def test_a_department_is_rerun_against_the_same_upstream_work(agency, simulator):
    first = Campaign.run(agency)
    claim = first.claim("longest-lasting")["id"]
    first.after(clear_claim, claim, evidence="Report", wording="Tested to last.")
    simulator.reset()
    with agency.planner.tenant():
        run = rerun_department(agency.planner, first.id, "Creative")
    drive(run)

    second = Campaign(agency, first.id)
    assert {step.partition(".")[0] for step in simulator.steps_called} == {"creative", "comms"}
    assert second.artifacts["positioning"] == first.artifacts["positioning"]
    assert "Tested to last." in second.public
    with agency.planner.tenant():
        assert [artifact.version for artifact in Artifact.objects.filter(agent="copy")] == [1, 2, 3, 4]
        assert Artifact.objects.filter(agent="positioning").count() == 1


def test_a_campaign_inherits_a_strategys_register_with_the_same_ids(agency, simulator):
    with agency.planner.tenant():
        add_rate(agency.planner, agency.client, "A thousand poster views", "EUR 7.50", "The rate card")
    strategy = agency.run(client=agency.client)
    simulator.reset()
    with agency.planner.tenant():
        run = start_from_strategy(agency.planner, strategy.run.id)
        with pytest.raises(Refused, match="finished strategy"):
            start_from_strategy(agency.planner, run.id)
    drive(run)

    edition = agency.edition(run.id)
    assert (edition.run.status, edition.run.client_id) == ("done", agency.client.id), edition.run.error
    assert edition.result["standing"] == "approved"
    assert edition.sheet.entries == strategy.sheet.entries
    for ref in ("A1", "D1", "F1"):
        assert visitor(agency.viewer).get(address(run, f"figures/{ref}/")).status_code == 200
    assert edition.sheet.figures.items() >= strategy.sheet.figures.items()
    assert "intake" not in simulator.steps_called
    assert all("<decision>" in r.prompt for r in simulator.requests if r.step.endswith("head"))
