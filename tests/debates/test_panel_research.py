"""Only a page that a vendor returned is ever shown as a source."""

import pytest

from accounts.errors import Refused
from providers.types import Source
from tests.debates.panel_runs import TOPIC, fields, labels, sit

STUDY = Source("https://example.org/ghent", "Ghent after the plan", "Traffic fell by 12% in the centre.")
SHOPS = Source("https://example.org/shops", "Shops", "")


def test_what_is_cited_carries_its_source_and_all_else_is_speculation(agency, simulator):
    simulator.find("research.persona_1", [STUDY])
    simulator.find("research.*", [SHOPS, STUDY])
    simulator.rewrite("research.*", lambda notes: f"{notes} See https://example.net/made-up.")
    argument = (
        "Traffic fell by 12% [1]. Sales rose 30%. [1] It began in 2017. Rents fell 5% [9]. "
        "A report proves it (https://example.net/made-up).] Trust me. Shops stayed https://example.org/shops."
    )
    simulator.rewrite("opening.persona_1", labels(argument=argument))
    simulator.rewrite("summing_up", fields(in_short="Try it [1][9], as https://example.net/made-up says."))
    sat = sit(agency, research=True)

    assert [source["url"] for source in sat.result["sources"]] == [STUDY.url, SHOPS.url]
    turn = sat.turn("opening.persona_1")
    assert turn["reasoning"] == (
        "Traffic fell by 12%§D1. [1] Sales rose 30%§D2. [1] "
        "[Speculation: It began in 2017. Rents fell 5%§D3. A report proves it. Trust me.] Shops stayed. [2]"
    )
    assert turn["position"].startswith("[Speculation: ")
    assert [note["url"] for note in turn["notes"] if note["url"]] == [STUDY.url, SHOPS.url]
    assert sat.calls_of("opening.persona_1") == 2

    quoted, attributed, guessed = (entry["basis"] for entry in sat.json["assumptions"][:3])
    assert quoted.startswith("The passage that the search returned has this number")
    assert attributed.startswith("The speaker attributes it")
    assert [STUDY.url in basis for basis in (quoted, attributed, guessed)] == [True, True, False]
    assert f"[{STUDY.title}]({STUDY.url})" in sat.markdown
    assert "made-up" not in sat.markdown
    assert "\\[9\\]" not in sat.markdown
    searches = [r for r in simulator.requests if r.step.startswith("research.")]
    assert sorted(r.step for r in searches) == [f"research.persona_{n}" for n in (1, 2, 3)]


def test_without_research_nothing_passes_for_a_source(agency, simulator):
    simulator.rewrite(
        "opening.persona_1", labels(argument="Read row[i] and [a study](https://example.net/x) [1].")
    )
    sat = sit(agency)
    assert sat.turn("opening.persona_1")["reasoning"] == "Read row[i] and a study."
    assert sat.result["sources"] == []
    assert not any(step.startswith("research") for step in simulator.steps_called)


def test_a_failed_or_fruitless_search_is_said_first(agency, simulator):
    simulator.find("research.*", [])
    simulator.fail("research.persona_2", "refuse")
    sat = sit(agency, research=True)
    assert f"The web search failed for {sat.result['personas'][1]['name']}." in sat.json["notices"]
    assert "The research found no source, so all of this is speculation." in sat.json["notices"]


def test_with_no_search_at_all_the_run_stops_rather_than_pass_for_researched(agency, simulator):
    simulator.fail("research.*", "refuse")
    sat = sit(agency, research=True)
    assert (sat.status, sat.turns) == ("failed", [])


def test_research_on_a_model_that_cannot_search_is_refused_before_any_call(agency):
    with pytest.raises(Refused, match=r"gemini.* \(seat persona_2\) has none"):
        agency.start(TOPIC, {"research": True, "models": {"persona_2": "gemini:gemini-pro"}}, "panel")
