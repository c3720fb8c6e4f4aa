"""What code asks of any marketing panel's verdict, with a model that tries to break it."""

import json
import re

import pytest

from debates.verdict.deciding import sentences_in
from exports.markdown import to_markdown
from prose.segments import Prose
from tests.debates.test_evaluate import CAMPAIGN, SMALL
from tests.debates.test_simulated import as_json
from tests.debates.test_strategy import edit, prompts, turn


@pytest.mark.parametrize(
    ("verdict", "sentences"),
    [
        ('Use the line "What\'s for tea? Ask Larder Lane". Stop the posters.', 2),
        ("Lead with “Ready? Steady. Talk”, and test it.\n\nThen spend.\n", 2),
        ("Keep it. Grow it. Test it. Cut it. Stop.", 5),
    ],
)
def test_a_slogan_or_a_blank_line_adds_no_sentence_to_a_verdict(verdict, sentences):
    assert sentences_in(Prose.of(verdict)) == sentences


def test_blanks_past_dates_and_unspoken_dissent_are_sent_back(agency, simulator):
    def spoil(decision):
        decision["kpis"][0].update(by="2001-01-01")
        decision["kpis"][1].update(name=" ")
        decision["dissent"] = [{"seat": "Skeptic", "round": 3}]

    simulator.rewrite("decision", edit(spoil))
    simulator.rewrite("section.risks", edit(lambda part: part["risks"][0].update(mitigation="")))
    simulator.rewrite("section.steps", edit(lambda part: part["steps"][0].update(action="†")), times=1)
    result = as_json(agency, agency.run(CAMPAIGN, SMALL, "evaluate"))["result"]
    for fault in ("is before today", "each needs a name", "a round in which it spoke"):
        assert fault in prompts(simulator, "decision")[1]
    assert "These are empty: action." in prompts(simulator, "section.steps")[1]
    assert (result["gaps"], result["verdict"]["dissent"]) == (["risks"], [])


def test_every_estimate_in_the_register_is_written_up_and_its_rivals_with_it(agency, simulator):
    notes = [
        {"id": ref, "statement": statement, "if_wrong": "We fall short.", "validate_by": "Count them."}
        for ref, statement in (("D1", "Trials that are cooked"), ("D2", "Cooks who stay"))
    ]
    simulator.rewrite("round.1.strategist", turn("None.", argument="I say 61% cook, and 17% of those stay."))
    simulator.rewrite("round.2.skeptic", turn("Strategist is wrong.", argument="I say {not D2|9%}."))

    def cite_the_rival(decision):
        rival = re.search(r"\{D\d+\|9%\}", prompts(simulator, "audit")[0])[0]
        decision["verdict"] = f"Allow for {rival}."

    simulator.rewrite("decision", edit(cite_the_rival))
    simulator.rewrite("section.register", lambda _: json.dumps({"entries": notes}))
    document = to_markdown(agency.run(CAMPAIGN, SMALL, "evaluate"))
    assert "| D1 | Trials that are cooked | 61%" in document
    assert "| Cooks who stay | 17%" in document
    assert "| Cooks who stay | 9%" in document


def test_risks_that_are_shared_out_come_together_and_every_estimate_is_written_up(agency, simulator):
    guesses = " ".join(f"I say {n}% leave." for n in range(11, 18))
    simulator.rewrite("round.1.strategist", turn("None.", argument=guesses))
    cited = " ".join(f"{{D{n}|{n + 10}%}}" for n in range(1, 8))
    simulator.rewrite("decision", edit(lambda decision: decision.update(verdict=f"Allow for {cited}.")))
    simulator.rewrite("section.other_risks", lambda _: '{"risks":[["Snow falls.","high","Wait.",[1]]]}')
    edition = agency.run(CAMPAIGN, SMALL, "evaluate")
    risks = as_json(agency, edition)["result"]["verdict"]["risks"]
    assert [risk["risk"] for risk in risks if not risk["answers_flags"]] == ["Snow falls."]
    assert [risk["severity"] == "high" for risk in risks] == sorted(
        (risk["severity"] == "high" for risk in risks), reverse=True
    )
    assert "relies on D1, D2, D3, D4, D5, D6, D7" in prompts(simulator, "section.register")[0]
    assert len(re.findall(r"\| D[1-7] \| An estimate from the Strategist", to_markdown(edition))) == 7
