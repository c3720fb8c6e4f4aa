"""The examples are also the proof that a file saved by an earlier release still loads."""

import pytest

from exports.markdown import to_markdown
from runs.formats import formats
from saved.examples import examples
from saved.playback import Playback
from tests.exports.conftest import finished_run
from tests.remarks.speaking import as_json
from tests.web.visiting import visitor, words


def test_every_format_has_an_example():
    assert {example.format for example in examples()} == set(formats())


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.format)
def test_an_example_is_whole_and_says_what_it_is(example, database):
    agency, edition = finished_run(example.format)
    run = as_json(agency, edition.run)

    assert (run["status"], run["simulated"], run["model_written"]) == ("done", True, True)
    assert (round(run["seconds"]), round(run["cost_usd"], 2)) == (example.seconds, float(example.cost_usd))
    assert "model-written, with simulated time and cost" in to_markdown(edition)
    assert "no model wrote this" not in to_markdown(edition)


def test_the_campaign_shows_a_reject_and_a_bounce(database):
    agency, edition = finished_run("campaign")

    granted = {review["kind"] for review in as_json(agency, edition.run)["reviews"] if review["granted"]}

    assert granted >= {"reject", "bounce"}


def test_one_click_opens_an_example_once_with_no_key(agency):
    browser = visitor(agency.viewer)

    first, second = (browser.post("/examples/council/", follow=True) for _ in range(2))

    assert first.redirect_chain == second.redirect_chain
    assert "An example: model-written" in words(first)
    assert "Choose from: strategy" in words(browser.post("/examples/sonnet/"), 404)


def test_playback_gives_a_second_asking_its_own_reply_and_notes_what_it_lacks():
    from providers.simulator import Question

    playback = Playback([("a/audit", "first"), ("a/audit", "second")])
    prompts = ("ask", "ask", "ask again", "and again")

    assert [playback(Question("a/audit", prompt, "m")) for prompt in prompts] == [
        "first",
        "first",
        "second",
        None,
    ]
    assert playback.unanswered == ["a/audit"]
