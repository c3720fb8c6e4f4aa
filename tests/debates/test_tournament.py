"""`obelus tournament`, from the command line."""

import signal
from collections import Counter
from xml.etree import ElementTree

import pytest
from django.db.models.functions import Now

from runs.models import Lease
from tests.cast import wait_until

QUICK = ("--rounds", "1", "--no-advocate")
PAIR = ("--models", "anthropic:claude-sonnet-5-5,openai:gpt-6.2-sol", *QUICK)
SOLO = ("--models", "anthropic:claude-sonnet-5-5", *QUICK)


@pytest.fixture
def topics(tmp_path):
    path = tmp_path / "topics.txt"
    path.write_text("Should buses be free?\nShould <b>zoos</b> [red]close?\n")
    return path


def test_it_reports_draws_and_pays_nothing_the_second_time(obelus, simulator, topics, tmp_path):
    chart = tmp_path / "chart.svg"
    first = obelus("tournament", topics, *PAIR, "--baseline", "--json", "--chart", chart)
    report = first.json
    assert first.err.startswith("4 debates (2 topics × 2 models × 1 variant): 0 already done, 4 to run.")
    assert "<b>zoos</b> [red]close?" in first.err
    assert report["simulated"]
    assert any("shares a family with claude-sonnet-5-5" in caution for caution in report["cautions"])
    assert [debate["status"] for debate in report["debates"]] == ["done"] * 4
    openings = Counter((r.step, r.model) for r in simulator.requests if r.step.startswith("opening."))
    assert list(openings.values()) == [2] * 4
    rows = [row for rows in report.values() if isinstance(rows, list) for row in rows if "mean" in row]
    assert len(rows) == 2 + 1 + 2 + 4 + 1
    assert all(row["low"] <= row["mean"] <= row["high"] and row["topics"] == 2 for row in rows)
    drawn = ElementTree.parse(chart).getroot()
    assert len(drawn.findall("{*}circle")) == len(rows)
    assert "(simulated)" in "".join(drawn.itertext())

    simulator.reset()
    again = obelus("tournament", topics, *PAIR, "--baseline")
    assert simulator.steps_called == []
    assert again.out.count("●") == len(rows)
    assert "Simulated:" in again.out
    afresh = obelus("tournament", topics, *PAIR, "--baseline", "--name", "again", "--dry-run")
    assert "0 already done, 4 to run" in afresh.err


def test_failed_debates_are_shown_and_then_finished(obelus, simulator, topics, tmp_path):
    simulator.fail("conclusion", "refuse")
    failed = obelus("tournament", topics, *SOLO, "--chart", tmp_path / "empty.svg", status=1)
    assert "0 of 2 debates scored" in failed.out
    assert "2 debates: Failed. Step conclusion failed." in failed.out
    assert "Should buses be free?" in failed.out

    simulator.reset()
    report = obelus("tournament", topics, *SOLO, "--json").json
    assert simulator.steps_called == ["conclusion", "conclusion"]
    assert report["by_model"][0]["topics"] == 2


@pytest.mark.parametrize(("how", "left"), [(signal.SIGKILL, "running"), (signal.SIGINT, "stopped")])
def test_an_interrupted_tournament_pays_only_for_what_is_missing(
    obelus, obelus_process, agency, simulator, topics, how, left
):
    simulator.hold("conclusion")
    process = obelus_process("tournament", topics, *SOLO)
    wait_until(lambda: simulator.steps_called.count("conclusion") == 2, 60)  # so both are under way at once
    process.send_signal(how)
    process.communicate(timeout=30)
    assert [run["status"] for run in obelus("runs", "--json").json] == [left] * 2
    Lease.objects.filter(organisation_id=agency.id).update(expires_at=Now())  # rather than wait for it

    simulator.reset()
    report = obelus("tournament", topics, *SOLO, "--json").json
    assert simulator.steps_called == ["conclusion", "conclusion"]
    assert [debate["status"] for debate in report["debates"]] == ["done"] * 2


def test_variants_multiply_the_debates(obelus, topics):
    said = obelus("tournament", topics, "--rounds", "1,3", "--advocate", "both", "--dry-run").err
    assert "24 debates (2 topics × 3 models × 4 variants)" in said
    assert obelus("runs", "--json").json == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--rounds", "1,9"), "must be 1, 2 or 3, not 9"),
        (("--models", "claude"), "VENDOR:NAME"),
        (("--models", "gemini:gemini-3.8-flash"), "GEMINI_API_KEY"),
        (("--chart", "chart.png"), ".svg"),
        (("--at-once", "0"), "--at-once"),
        (("--answerer", "openai:gpt-6.2-sol"), "--baseline"),
    ],
)
def test_bad_input_is_refused_before_anything_is_spent(obelus, simulator, topics, arguments, message):
    assert message in obelus("tournament", topics, *arguments, status=2).err
    assert simulator.steps_called == []


def test_a_debate_that_is_refused_says_why_and_leaves_nothing_running(obelus, simulator, topics):
    topics.write_text("Should buses be free?\nRank these: " + "$5, " * 3_100)
    assert "more than 3,000 figures" in obelus("tournament", topics, *SOLO, status=2).err
    assert {run["status"] for run in obelus("runs", "--json").json} <= {"stopped", "done"}
