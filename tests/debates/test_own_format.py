"""The guide docs/own-format.md, run as it is printed."""

import json
import re
import sys

import pytest

from config import ROOT
from runs.formats import formats
from tests.config.processes import assert_refused, run_obelus
from tests.portal.sharing import Sharing
from tests.web.visiting import visitor

GUIDE = (ROOT / "docs/own-format.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(premortem/\S+)`\n\n```\w+\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))
BRIEF = ROOT / "samples/meal-kit-campaign.txt"


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def installed(folder, monkeypatch, settings):
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr("runs.formats._formats", dict(formats()))
    settings.OBELUS_FORMATS = [*settings.OBELUS_FORMATS, "premortem.format"]
    yield
    for module in [name for name in sys.modules if name.startswith("premortem")]:
        del sys.modules[module]


def test_it_takes_under_80_lines():
    assert len(FILES) == 5
    assert sum(text.count("\n") for text in FILES.values()) < 80


def test_it_runs_from_the_command_line(folder, agency):
    env = {"PYTHONPATH": str(folder), "OBELUS_FORMATS": "premortem.format"}
    done = run_obelus("debate", BRIEF, "--mode", "premortem", "--json", "--agency", str(agency.id), env=env)

    assert done.returncode == 0, done.stderr
    run = json.loads(done.stdout)
    assert len(run["turns"]) == 4
    assert run["result"]["causes"] == ["The GBP 120,000 is spent early.", "Up to 40%‡S1 never order again."]


@pytest.mark.usefixtures("installed")
def test_it_is_offered_read_exported_and_published_like_any_other(agency):
    planner = visitor(agency.planner)
    assert "If this campaign fails" in planner.get("/new/").text

    run = agency.run(BRIEF.read_text(encoding="utf-8"), mode="premortem", client=agency.client).run
    assert "Buyers cost too much" in planner.get(f"/runs/{run.id}/").text
    assert "never order again" in planner.get(f"/runs/{run.id}/document/").text
    for kind in ("json", "md", "gamma", "html", "pdf", "docx", "pptx", "xlsx"):
        assert planner.get(f"/runs/{run.id}/export/{kind}/").status_code == 200
    work = Sharing(agency, run.id)
    work.publish()
    assert "Up to 40%‡S1 never order again." in work.downloaded()


def test_a_format_that_is_not_there_is_named():
    done = run_obelus("runs", env={"OBELUS_FORMATS": "postmortem.format"})
    assert_refused(done, "OBELUS_FORMATS", "postmortem.format")
