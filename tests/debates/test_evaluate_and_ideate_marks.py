"""Both formats with a model that plants numbers in every reply."""

import re

import pytest

from exports.markdown import to_markdown
from tests.debates.test_evaluate import CAMPAIGN, SMALL
from tests.debates.test_simulated import as_json
from tests.provenance import test_no_number_escapes as planting

IDS = {"spend_now", "share_now", "cost_per_lead", "rate_now", "rate"}
ASPECTS = ("positioning", "audience", "channels", "funnel")
OWN_STEPS = {
    "evaluate": [f"section.{aspect}" for aspect in ASPECTS],
    "ideate": ["score.skeptic", "score.strategist", "section.idea.1", "section.idea.2"],
}


@pytest.mark.parametrize("mode", OWN_STEPS)
def test_no_planted_number_is_printed_without_a_mark(agency, simulator, monkeypatch, mode):
    monkeypatch.setattr(planting, "NOT_PROSE", planting.NOT_PROSE - {"funnel"} | IDS)
    planter = planting.Planter(mode)
    for step in ("round.*", "audit", "decision", "section.*risks", "section.steps", *OWN_STEPS[mode]):
        simulator.rewrite(step, planter.for_step(step))
    edition = agency.run(CAMPAIGN, SMALL, mode)
    assert edition.run.status == "done", edition.run.error
    for text in (to_markdown(edition), "\n".join(planting.prose_in(as_json(agency, edition)))):
        marks = re.findall(r"(?<![\d,.])77,?\d{3}x?(?!\d|[,.]\d)(.?)", text)
        assert len(marks) > 20
        assert set(marks) <= set("§‡?")
