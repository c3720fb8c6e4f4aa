"""A scanned page is read by a model, or a person is told. The simulator is told what a model would see."""

import base64
import json

import pytest

from accounts.errors import Refused
from briefs.actions import answer_run, start_run
from briefs.uploads.actions import add_brief_from, warnings_for
from runs.actions import resume_run, run_for
from tests.briefs.documents import pdf, scan
from tests.cast import BRIEF, QUICK, drive


def start(agency, *pages):
    with agency.planner.tenant():
        brief = add_brief_from(agency.planner, "", [("brief.pdf", pdf(*pages))])
        return start_run(agency.planner, brief.id, "strategy", QUICK)


def driven(agency, run):
    drive(run)
    with agency.planner.tenant():
        run = run_for(agency.planner, run.id)
        return run, run.brief_version


@pytest.mark.parametrize("model", ["anthropic:claude-haiku-5-5", "openai:gpt-6-luna"])
def test_a_model_reads_a_scan_into_a_new_version_and_is_paid_once(agency, simulator, monkeypatch, model):
    monkeypatch.setenv("OBELUS_MODELS", f"utility={model}")
    simulator.rewrite("scan.*", lambda _: json.dumps({"legible": True, "text": BRIEF}))
    simulator.fail("intake", "refuse")  # so that the run goes no further

    run, version = driven(agency, start(agency, scan))

    assert version.number == 2
    assert f"read by a model. Check it against the original.]\n{BRIEF}" in version.text
    assert base64.b64encode(b"\xff\xd8\xff").decode() in json.dumps(simulator.requests[0].body)
    assert BRIEF in simulator.requests[1].prompt
    with agency.planner.tenant():
        assert warnings_for(version.brief) == []
        resume_run(agency.planner, run.id)
    assert driven(agency, run)[1] == version
    assert [step.partition(".")[0] for step in simulator.steps_called] == ["scan", "intake", "intake"]


def test_a_page_that_no_model_could_read_holds_the_run_until_a_person_answers(agency, simulator):
    simulator.fail("intake", "refuse")

    run, version = driven(agency, start(agency, BRIEF, scan))

    assert (run.status, version.number) == ("waiting", 1)
    assert "page 2 of brief.pdf" in run.question
    assert len(simulator.requests) == 1
    with agency.planner.tenant():
        answer_run(agency.planner, run.id, "go on")
    driven(agency, run)
    assert simulator.steps_called[1:] == ["intake"]


def test_with_no_model_scans_alone_are_refused_and_others_are_named(agency, obelus, tmp_path):
    with pytest.raises(Refused, match=r"page 1 of brief\.pdf.*OCR"):
        start(agency, scan)
    (tmp_path / "brief.pdf").write_bytes(pdf("We sell bikes.", scan))
    output = obelus("debate", tmp_path / "brief.pdf", status=None)
    assert output.err.startswith("brief.pdf has scanned images that were not read: page 2.")
