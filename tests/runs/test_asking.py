"""What a run does about a vendor's faults and a model's."""

import re

import pytest

from providers.prices import cost_usd
from providers.types import Model
from runs.calling import MOST_ATTEMPTS
from tests.cast import BRIEF, QUICK_OPTIONS


@pytest.fixture
def debate(obelus):
    return lambda status=0: obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json", status=status).json


def outcomes(run, step):
    return [call["outcome"] for call in run["calls"] if call["step"] == step]


def test_the_ledger_agrees_with_what_the_vendor_saw(debate, simulator):
    run = debate()
    seen = {request.step: request for request in simulator.requests}
    assert sorted(call["step"] for call in run["calls"]) == sorted(simulator.steps_called)
    for call in run["calls"]:
        usage = seen[call["step"]].usage
        for kind in ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"):
            assert call[kind] == getattr(usage, kind), (call["step"], kind)
        vendor = "anthropic" if "claude" in call["model"] else "openai"
        assert call["cost_usd"] == pytest.approx(float(cost_usd(Model(vendor, call["model"]), usage)))
    assert run["cost_usd"] == pytest.approx(sum(call["cost_usd"] for call in run["calls"]))
    assert run["simulated"] is True  # by the response header alone: the keys and addresses look real


def test_a_shared_prefix_is_written_once_and_read_by_the_rest(debate, simulator):
    calls = debate()["calls"]
    for fan_out in ("round.1.", "round.2.", "section."):
        siblings = [call for call in calls if call["step"].startswith(fan_out)]
        assert len([call for call in siblings if call["cache_write_tokens"]]) == 1
        assert len([call for call in siblings if call["cache_read_tokens"]]) >= len(siblings) - 1


def test_a_model_with_no_known_price_costs_unknown_not_nothing(obelus, simulator, monkeypatch):
    monkeypatch.setenv("OBELUS_MODELS", "adversary=openai:unheard-of")
    output = obelus("debate", "--text", BRIEF, *QUICK_OPTIONS, "--json")
    assert [call["cost_usd"] for call in output.json["calls"] if call["step"] == "audit"] == [None]
    assert output.json["cost_usd"] is None
    assert "cost unknown" in output.err
    assert "cost unknown" in obelus("runs").out


@pytest.mark.parametrize("fault", ["rate_limit", "overloaded_mid_stream", "cut"])
def test_a_passing_fault_is_waited_out_and_each_attempt_is_a_row(debate, simulator, fault):
    simulator.fail("decision", fault, times=1)
    assert outcomes(debate(), "decision") == ["failed", "answered"]


def test_attempts_are_bounded(debate, simulator):
    simulator.fail("intake")
    assert outcomes(debate(status=1), "intake") == ["failed"] * MOST_ATTEMPTS


@pytest.mark.parametrize(("fault", "cause"), [("bad_key", "key"), ("quota", "quota|spend|credit")])
def test_a_bad_key_or_spent_quota_fails_the_run_at_once(debate, simulator, fault, cause):
    simulator.fail("round.1.skeptic", fault)
    run = debate(status=1)
    assert (run["status"], run["absent"]) == ("failed", [])
    assert re.search(cause, run["error"])
    assert outcomes(run, "round.1.skeptic") == ["failed"]


def test_the_one_retry_carries_the_exact_error(debate, simulator):
    simulator.rewrite("audit", lambda reply: reply.replace('"severity"', '"gravity"'), times=1)
    assert outcomes(debate(), "audit") == ["answered", "answered"]
    retry = [request.prompt for request in simulator.requests if request.step == "audit"][1]
    assert "flags.0.severity: Field required" in retry
    assert '"gravity"' in retry


def test_a_fence_and_chatter_around_json_cost_no_retry(debate, simulator):
    simulator.rewrite(
        "decision", lambda reply: f"With {{B2|EUR 350k}}:\n```json\n{reply}\n```\nHope {{that}} helps!"
    )
    assert outcomes(debate(), "decision") == ["answered"]


@pytest.mark.parametrize(
    ("fault", "named_as", "attempts"),
    [("truncate", "cut off", 2), ("refuse", "refused", 1), ("nonsense", "no JSON", 2), ("empty", "empty", 2)],
)
def test_a_verdict_is_never_made_up(debate, obelus, simulator, fault, named_as, attempts):
    simulator.fail("decision", fault)
    run = debate(status=1)
    assert (run["status"], run["result"], len(run["turns"])) == ("failed", None, 8)
    assert run["error"].startswith("Step decision failed.")
    assert named_as in run["error"]
    assert ("JSON" in run["error"]) == (fault == "nonsense")
    assert outcomes(run, "decision") == ["rejected"] * attempts
    assert run["calls"][-1]["raw_reply"] is not None
    assert "no document" in obelus("export", run["id"], "--as", "md", status=2).err

    simulator.reset()
    assert obelus("resume", run["id"], "--json").json["status"] == "done"
    assert {step.partition(".")[0] for step in simulator.steps_called} == {
        "decision",
        "section",
        "contradictions",
    }


def test_a_real_run_never_falls_back_to_the_simulator(debate, obelus, simulator, monkeypatch):
    simulator.fail("intake", "refuse")
    run = debate(status=1)
    for name in simulator.env:
        monkeypatch.delenv(name)
    resumed = obelus("resume", run["id"], "--json", status=1).json
    assert "ANTHROPIC_API_KEY" in resumed["error"]
    assert resumed["turns"] == []


@pytest.mark.parametrize(
    ("step", "spoil", "attempts"),
    [
        (
            "audit",
            lambda reply: reply.replace('"text": "', '"text": "\\ud83d\\u0000 ').replace(
                '"text":"', '"text":"\\ud83d\\u0000 '
            ),
            1,
        ),
        ("decision", lambda reply: reply.replace("{", '{"x": 1e9999999999999999999, ', 1), 2),
        ("section.roadmap", lambda _: "*a " * 300 + "b" + " c*" * 300, 2),
    ],
)
def test_no_reply_is_odd_enough_to_wedge_a_run(debate, simulator, step, spoil, attempts):
    simulator.rewrite(step, spoil, times=1)
    assert len(outcomes(debate(), step)) == attempts


def test_a_run_is_never_part_simulated_and_part_real(debate, obelus, simulator, monkeypatch):
    simulator.fail("audit", "quota")
    run = debate(status=1)
    simulator.reset()
    with monkeypatch.context() as as_a_vendor:
        as_a_vendor.setattr("providers.attempt.SIMULATED_HEADER", "X-Never-Sent")
        resumed = obelus("resume", run["id"], "--json", status=1).json
    assert "A real model answered, but this run is simulated so far" in resumed["error"]
    assert simulator.steps_called == ["audit"]
    assert obelus("resume", run["id"], "--json").json["status"] == "done"


def test_a_real_run_refuses_a_simulators_reply(debate, obelus, simulator, monkeypatch):
    simulator.fail("audit", "quota")
    with monkeypatch.context() as as_a_vendor:
        as_a_vendor.setattr("providers.attempt.SIMULATED_HEADER", "X-Never-Sent")
        run = debate(status=1)
    simulator.reset()
    resumed = obelus("resume", run["id"], "--json", status=1).json
    assert (resumed["simulated"], resumed["flags"]) == (False, [])
