"""The rules of an ideation, each with a model that tries to break it."""

import json
import re
from collections import Counter
from itertools import product

import pytest

from config import ROOT
from debates.ideate.ranking import rank_ideas
from debates.ideate.scorecards import read_scorecard
from debates.ideate.scoring import Mark, Scorecard, rotations
from debates.ideate.shortlist import read_shortlist
from debates.seats import Seat
from exports.markdown import to_markdown
from prose.segments import Prose
from provenance.figures import Origin
from provenance.register import Register
from provenance.scribe import Scribe
from runs.replies import Unreadable
from tests.cast import Agency
from tests.debates.test_simulated import as_json, clean_run
from tests.debates.test_strategy import edit, prompts, turn
from tests.provenance.registers import voice

BRIEF = (ROOT / "samples" / "language-app-ideas.txt").read_text(encoding="utf-8")
SEATS = ["strategist", "creative", "performance", "skeptic"]
NAMES = ["The Rematch", "The 10/10 Club"]


@pytest.fixture(scope="module")
def ideated(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        agency = Agency("Ideated")
        return agency, agency.run(BRIEF, {}, "ideate")


@pytest.fixture
def ideate(agency):
    return lambda **more: agency.run(BRIEF, {"rounds": 2, "roster": SEATS, **more}, "ideate")


def shown_to(simulator, seat):
    ideas = prompts(simulator, f"score.{seat}")[0].partition("<ideas>")[2].partition("</ideas>")[0]
    return re.findall(r"^IDEA \d\. (.*)$", ideas, re.MULTILINE)


def test_with_no_market_and_no_budget_six_seats_score_every_idea(ideated, database):
    run, document = clean_run(*ideated), to_markdown(ideated[1])
    ideas = run["result"]["ideas"]
    assert 5 <= len(ideas) <= 7
    assert sum(call["step"].startswith("score.") for call in run["calls"]) == 6
    assert re.findall(r"^## \d\. (.*)", document, re.MULTILINE) == [idea["name"] for idea in ideas]
    totals = []
    for idea in ideas:
        scores = [mark["score"] for mark in idea["scores"].values()]
        totals.append(sum(scores))
        assert (len(scores), idea["lowest"], idea["highest"]) == (6, min(scores), max(scores))
        assert idea["mean"] == pytest.approx(sum(scores) / 6, abs=0.05)
        assert f"> {idea['objection']}" in document.partition(f". {idea['name']}\n")[2].partition("\n## ")[0]
    assert totals == sorted(totals, reverse=True)
    verdict = run["result"]["verdict"]
    assert {number for risk in verdict["risks"] for number in risk["answers_flags"]} == {1, 2, 3}
    assert verdict["dissent"][0]["seat"] == "skeptic"


def test_a_what_if_moves_a_figure_and_no_score(ideated, database):
    agency, edition = ideated
    before, after = (as_json(agency, e)["result"] for e in (edition, edition.what_if({"B1": 800})))
    assert [result["verdict"]["kpis"][0]["target"] for result in (before, after)] == [5000, 800]
    assert after["ideas"] == before["ideas"]


def test_each_seat_scores_blind_in_its_own_order_and_its_marks_reach_the_right_idea(
    agency, ideate, simulator
):
    def by_position(seat):
        return lambda reply: "\n".join(
            f"IDEA {n}: {n}/10. Note by {seat} at place {'abcdefg'[n - 1]}."
            for n in range(1, reply.count("\n") + 2)
        )

    guest, seats = Seat("teacher", "Teacher", mandate="Speak for those who teach."), [*SEATS, "teacher"]
    for seat in seats:
        simulator.rewrite(f"score.{seat}", by_position(seat))
    ideas = as_json(agency, ideate(roster=seats, own_seats=[guest]))["result"]["ideas"]
    orders = {seat: shown_to(simulator, seat) for seat in seats}
    assert len({order[0] for order in orders.values()}) == 5
    for seat, order in orders.items():
        assert "Note by" not in prompts(simulator, f"score.{seat}")[0]
        assert [idea["scores"][seat]["score"] for idea in ideas] == [
            order.index(i["name"]) + 1 for i in ideas
        ]
    for idea in ideas:
        place = "abcdefg"[orders["skeptic"].index(idea["name"])]
        assert idea["objection"] == f"Note by skeptic at place {place}."


def test_a_bad_scorecard_is_asked_for_again_and_never_filled_in(agency, ideate, simulator):
    simulator.rewrite("score.strategist", lambda reply: reply.rpartition("\n")[0], times=1)
    simulator.rewrite("score.creative", lambda reply: re.sub(r"\d+/10", "11/10", reply, count=1))
    simulator.rewrite("score.performance", lambda reply: re.sub(r"\d+/10", "6/10", reply), times=1)
    simulator.rewrite("score.skeptic", lambda reply: re.sub(r"/10.*", "/10. As above.", reply), times=1)
    edition = ideate()
    assert "every idea the same score" in prompts(simulator, "score.performance")[1]
    assert "the same objection" in prompts(simulator, "score.skeptic")[1]
    run, document = as_json(agency, edition), to_markdown(edition)
    assert "one line for each of IDEA 1 to IDEA" in prompts(simulator, "score.strategist")[1]
    assert "IDEA 1 needs a whole score from 1 to 10" in prompts(simulator, "score.creative")[1]
    for idea in run["result"]["ideas"]:
        assert idea["scores"].pop("creative") is None
        assert idea["mean"] == pytest.approx(sum(m["score"] for m in idea["scores"].values()) / 3, abs=0.05)
    assert "Absent from the debate: Creative" in document.partition("## ")[0]
    assert document.count("| absent |") == len(run["result"]["ideas"])


def test_without_the_skeptics_scores_there_is_no_ranking_until_a_resume(obelus, simulator):
    simulator.fail("score.skeptic", "nonsense")
    run = obelus("debate", "--mode", "ideate", "--text", BRIEF, "--rounds", 2, "--json", status=1).json
    assert run["result"] is None
    assert "The Skeptic gave no scores" in run["error"]
    simulator.reset()
    assert obelus("resume", run["id"], "--json").json["status"] == "done"
    assert simulator.steps_called[:2] == ["score.skeptic", "decision"]


def test_an_idea_is_scored_as_worded_and_written_up_from_its_first_proposal(ideate, simulator):
    name = "Kitchen Table Talk"
    simulator.rewrite("round.1.creative", turn("None.", f"Make {name}.", "A kettle whistles."))
    simulator.rewrite("round.2.creative", turn("Skeptic is wrong.", "Lead with the kettle.", "It sings."))
    simulator.rewrite("audit", edit(lambda reply: reply["ideas"][0].update(name=name, gist="Tea is poured.")))
    assert ideate().run.status == "done"
    creative, skeptic = (prompts(simulator, f"score.{seat}")[0] for seat in ("creative", "skeptic"))
    assert all(
        f"{name}: Tea is poured." in prompt and "whistles" not in prompt for prompt in (creative, skeptic)
    )
    assert ("Lead with the kettle." in creative, "Lead with the kettle." in skeptic) == (True, False)
    rank = re.search(rf"Rank (\d) .*{name}", prompts(simulator, "decision")[0])[1]
    writers = [r.step for r in simulator.requests if ".idea." in r.step and "kettle whistles" in r.prompt]
    assert writers == [f"section.idea.{rank}"]


def test_a_run_with_too_few_ideas_fails(ideate, simulator):
    simulator.rewrite("audit", edit(lambda reply: reply.update(ideas=reply["ideas"][:4])))
    run = ideate().run
    assert (run.status, simulator.steps_called.count("audit")) == ("failed", 2)
    assert "at least 5" in run.error


def shortlist_of(letters, **first):
    ideas = [dict.fromkeys(("name", "gist", "line"), letter) for letter in letters]
    reply = json.dumps({"ideas": [ideas[0] | first, *ideas[1:]]})
    return read_shortlist(reply, Scribe(Register("en", ""), voice(Origin.SYNTHESIS))).ideas


@pytest.mark.parametrize(
    ("letters", "first", "fault"),
    [
        ("abcdefgh", {}, "at most 7"),
        ("abcde", {"name": "B "}, "a name of its own"),
        ("abcde", {"name": "†"}, "a name of its own"),
        ("abcde", {"line": "“”"}, "a line of its own"),
        ("abcde", {"line": '"b"'}, "a line of its own"),
    ],
)
def test_a_shortlist_holds_at_most_seven_different_ideas(letters, first, fault):
    with pytest.raises(Unreadable, match=fault):
        shortlist_of(letters, **first)


def test_only_quotation_marks_round_a_whole_line_are_taken_off():
    for given, kept in (("“Speak up.”", "Speak up."), ('Say "hola"',) * 2, ('"Hola" beats "um"',) * 2):
        assert shortlist_of("abcde", line=given)[0].line == Prose.of(kept)


def test_the_chair_may_pass_over_the_first_but_not_hide_it_or_add_an_idea(agency, ideate, simulator):
    simulator.rewrite("decision", edit(lambda decision: decision.update(lead_with=2)))
    simulator.rewrite("decision", edit(lambda decision: decision.update(lead_with=8)), times=1)
    simulator.fail("section.idea.3", "empty")
    edition = ideate()
    first, second, third, *_ = as_json(agency, edition)["result"]["ideas"]
    assert "lead_with must be the rank of an idea" in prompts(simulator, "decision")[1]
    document = to_markdown(edition)
    assert f"leading with “{second['name']}”, although “{first['name']}” ranked first" in document
    assert (edition.run.status, third["execution"]) == ("partial", None)
    assert f"> {third['objection']}" in document


def test_ties_go_to_the_higher_floor_then_the_skeptic_then_the_shortlist():
    by_idea = {"a": (9, 3, 6), "b": (7, 5, 6), "c": (5, 6, 7), "d": (7, 6, 5), "e": (9, 1, 9)}
    cards = {
        seat: Scorecard(marks=[Mark(score=scores[n], comment=Prose.of()) for scores in by_idea.values()])
        for n, seat in enumerate(("brand", "skeptic", "creative"))
    }
    assert [(s.rank, s.idea) for s in rank_ideas(list(by_idea), cards)] == list(enumerate("ecdba", 1))


def test_no_idea_holds_a_place_in_the_order_more_often_than_it_must():
    for ideas, seats in product(range(5, 8), range(4, 10)):
        orders = rotations(ideas, seats)
        assert all(sorted(order) == list(range(ideas)) for order in orders)
        for place in zip(*orders, strict=True):
            assert max(Counter(place).values()) == -(-seats // ideas)


def test_a_scorecard_is_read_through_markdown_and_chatter():
    reply = "So:\n- **Idea 2 (Open 24/7):** 10 out of 10 — Bold.\nIDEA 1: 3/10. Dull,\nand dear.\n\nBye"
    assert read_scorecard(reply, NAMES) == [(3, "Dull, and dear."), (10, "Bold.")]


@pytest.mark.parametrize(
    "second",
    [
        "0/10. No.",
        "-3/10. No.",
        "7.5/10. So-so.",
        "7/100. No.",
        "7/10.",
        "Good.",
        "7/10. A.\nIDEA 2: 8/10. B.",
    ],
)
def test_a_score_is_never_guessed(second):
    with pytest.raises(Unreadable, match="IDEA"):
        read_scorecard(f"IDEA 1: 5/10. Fine.\nIDEA 2: {second}", NAMES)


def test_only_the_skeptic_must_explain_every_score():
    reply = "IDEA 1 (The Rematch): 5/10.\nIDEA 2: 8/10. Bold."
    assert read_scorecard(reply, NAMES, all_explained=False) == [(5, ""), (8, "Bold.")]


def test_a_score_in_an_ideas_name_is_not_its_score():
    reply = "IDEA 1 (6/10): Fine.\nIDEA 2 (The 10/10 Club): 3/10. Dull."
    assert read_scorecard(reply, NAMES) == [(6, "Fine."), (3, "Dull.")]


def test_a_seat_that_reorders_the_ideas_does_not_give_one_the_score_of_another():
    with pytest.raises(Unreadable, match="IDEA 1 is The Rematch"):
        read_scorecard("IDEA 1 (the 10/10 club): 9/10. Best.\nIDEA 2 (The Rematch): 2/10. Worst.", NAMES)


def test_a_verdict_that_does_not_name_the_lead_idea_is_sent_back(ideate, simulator):
    simulator.rewrite("decision", edit(lambda decision: decision.update(lead_with=4)), times=1)
    ideate()
    assert "The verdict must name the idea that you lead with" in prompts(simulator, "decision")[1]
