"""The pass that reads a strategy's parts for contradictions, with a model that tries to misuse it."""

import json

import pytest

from exports.markdown import to_markdown
from provenance.contradictions import Finding, Mend, borne_out
from tests.cast import BRIEF
from tests.debates.test_strategy import prompts

SETTLED = "Phase: Pilot, from 12 April."
STANDS, WRONG, INSTEAD = "The pilot opens in April.", "We won’t open before June.", "We open in April."
PARTS = {"roadmap": f"{STANDS} It is small. We say this twice.", "plan": f"Wait. {WRONG} We say this twice."}


def mends(**changed):
    finding = Finding(**{"stands": STANDS, "wrong": WRONG, "instead": INSTEAD} | changed)
    return list(borne_out([finding], SETTLED, PARTS))


@pytest.mark.parametrize("changed", [{}, {"stands": SETTLED}, {"wrong": WRONG.replace("’", "'")}])
def test_a_finding_with_both_quotations_mends_its_sentence(changed):
    assert mends(**changed) == [Mend(part="plan", sentence=WRONG, instead=INSTEAD)]


@pytest.mark.parametrize(
    "changed",
    [
        {"stands": "The pilot opens in March."},
        {"stands": "April"},
        {"stands": WRONG},
        {"wrong": "We will not open before July."},
        {"wrong": SETTLED},
        {"wrong": "We say this twice."},
        {"wrong": f"Wait. {WRONG}"},
        {"instead": ""},
        {"instead": "We open in April. Buy more."},
        {"instead": "We open in April, " + "and on " * 10},
    ],
)
def test_any_other_finding_is_ignored(changed):
    assert mends(**changed) == []


def test_a_strategy_is_delivered_with_the_sentence_mended_and_no_new_number(agency, simulator):
    others = ["Nobody rides in the rain here.", "The hill is what stops most riders."]
    simulator.rewrite("section.roadmap", lambda reply: f"{reply}\n\n{STANDS}")
    simulator.rewrite(
        "section.media_plan", lambda reply: f"{reply}\n\nBe patient. {WRONG} {' '.join(others)}"
    )
    found = zip([WRONG, *others], [INSTEAD, "Only 37% ride in the rain.", "It stops {A999|5%}."], strict=True)
    findings = [{"stands": STANDS, "wrong": wrong, "instead": instead} for wrong, instead in found]
    simulator.rewrite("contradictions", lambda _: json.dumps({"contradictions": findings}))
    document = to_markdown(agency.run(BRIEF, {"rounds": 2}, "strategy"))
    assert f"Be patient. {INSTEAD} {' '.join(others)}" in document
    assert all(words in prompts(simulator, "contradictions")[0] for words in ("Proposition: ", STANDS, WRONG))


def test_a_strategy_stands_if_the_pass_fails(agency, simulator):
    simulator.fail("contradictions", "nonsense")
    assert agency.run(BRIEF, {"rounds": 2}, "strategy").run.status == "done"
    assert simulator.steps_called.count("contradictions") == 1
