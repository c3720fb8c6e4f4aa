from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config import ROOT
from debates.colours import colour_of
from debates.formats import debates
from debates.models import Turn
from debates.seating import LARGEST_ROSTER
from debates.transcript import Note
from exports.run_json import run_json
from prose.segments import Cite, Prose
from runs.formats import formats
from runs.models import Call, Run
from saved.examples import open_example
from tests.cast import QUICK, add_format, drive
from tests.web.visiting import address, visitor, words

AS_TYPED = str.maketrans("‘’“”", "''\"\"")  # a page curls quotes, and JSON does not


def test_a_finished_run_shows_every_turn_flag_and_call_without_a_script(finished, edition, reader):
    with finished[0].planner.tenant():
        run = run_json(edition)
    page = words(reader.get(address(edition.run))).translate(AS_TYPED)
    said = [turn[part] for turn in run["turns"] for part in ("position", "reasoning", "challenge")]
    for text in (*said, *(flag["text"] for flag in run["flags"]), *(call["step"] for call in run["calls"])):
        assert " ".join(text.split()).translate(AS_TYPED) in page
    assert "Challenges Skeptic" in page or "Challenges Performance" in page
    assert f"${run['cost_usd']:.2f}, simulated" in page


def test_every_page_of_a_simulated_run_says_so(edition, reader):
    for rest in ("", "document/", "figures/A1/", "scenarios/", "entries/A1/finding/"):
        assert "Simulated No model wrote this" in words(reader.get(address(edition.run, rest)))


def test_a_longer_debate_costs_no_more_queries(agency, finished, edition):
    def queries(actor, run, rest):
        browser = visitor(actor)
        with CaptureQueriesContext(connection) as made:
            assert browser.get(address(run, rest)).status_code == 200
        return len(made)

    short = agency.run(client=agency.client).run
    for rest in ("", "replay/", "document/", "figures/A1/"):
        assert queries(agency.planner, short, rest) == queries(finished[0].planner, edition.run, rest)


def test_a_waiting_run_asks_and_keeps_a_bad_answer(agency, planner):
    run = agency.run("Launching rental e-bikes in Porto, we want 12,000 subscribers by autumn.").run
    assert "What is the total budget" in words(planner.get(address(run)))
    refused = planner.post(address(run), {"answer": "plenty"})
    assert "names no amount" in words(refused, 400)
    assert ">plenty</textarea>" in refused.text
    assert "Queued" in words(planner.post(address(run), {"answer": "EUR 350k"}, follow=True))


def test_stopping_and_resuming(agency, planner):
    run = agency.start()
    assert "The document comes last" in words(planner.get(address(run, "document/")))
    assert "Everything so far is kept" in words(planner.post(address(run, "stop/"), follow=True))
    assert "already ended" in words(planner.post(address(run, "stop/")), 400)
    assert "Queued" in words(planner.post(address(run, "resume/"), follow=True))


def test_an_absent_seat_a_failure_and_an_unknown_price_are_named(agency, planner, simulator):
    simulator.fail("round.1.strategist", "refuse")
    simulator.fail("decision", "refuse")
    run = agency.start()
    drive(run)
    with agency.planner.tenant():
        Call.objects.filter(run=run, step="intake").update(cost_usd=None)
    page = words(planner.get(address(run)))
    for shown in ("Strategist Absent", "Failed cost unknown", "Step decision failed", "Resume"):
        assert shown in page
    assert "Read the document" not in page
    assert "Grounded figure" in words(planner.get(address(run, "figures/A1/")))


def test_turns_spoken_one_after_another_read_in_order_and_notes_count_as_mentions(agency, planner):
    run = agency.run(options=QUICK | {"pause": True}).run
    note = Note(
        label="Concedes", text=Prose.of("It rests on ", Cite(figure="A1"), "."), url="https://a.example/"
    )
    with agency.planner.tenant():
        for place, seat in enumerate(("persona_2", "persona_1", "persona_2"), 1):
            slot = {"key": f"clash.{place}.{seat}", "round": 2, "stage": "Clash", "seat": seat, "name": seat}
            said = (
                {"absence": "It was away."} if place == 2 else {"position": {"segments": [f"Volley {place}"]}}
            )
            if place != 2:
                said |= {part: {"segments": []} for part in ("reasoning", "challenge")}
            Turn.objects.create(run=run, **slot, **said, notes=[note.model_dump(mode="json")] * (place == 3))

    page = planner.get(address(run))

    first_round, clash = BeautifulSoup(page.text, "html.parser").select("#transcript .round")
    assert [len(moment.select(".turn")) for moment in first_round.select(".turns")] == [4]
    assert [moment.p.text for moment in clash.select(".alone")] == ["Volley 1", "It was away.", "Volley 3"]
    assert clash.select(".notes a")[-1]["href"] == note.url
    assert "persona_2 cited it in “Clash” Concedes: It rests on" in words(
        planner.get(address(run, "figures/A1/"))
    )


@pytest.mark.parametrize("name", debates())
def test_every_seat_that_can_sit_together_has_a_colour_of_its_own(name):
    seating = debates()[name].seating
    chosen = list(seating.choosable[:4])
    guests = [f"own_{number}" for number in range(min(seating.most_guests, LARGEST_ROSTER - len(chosen)))]
    run = Run(format=name, options={"roster": chosen + guests, "guests": [{"key": key} for key in guests]})
    sitting = [seat.key for seat in seating.seats if seat.key not in seating.choosable] + chosen + guests
    assert len({colour_of(run, seat) for seat in sitting}) == len(sitting)
    styles = (ROOT / "static/css/base.css").read_text()
    assert all(f".colour-{colour_of(run, seat)} " in styles for seat in sitting)


def test_a_formats_own_pages_are_tabs_once_there_is_a_document(finished, edition, reader, monkeypatch):
    with_a_page = replace(formats()["strategy"], pages={"stop-run": "One more page"})
    add_format(monkeypatch, with_a_page)
    for rest in ("", "document/"):
        assert "Scenarios One more page" in words(reader.get(address(edition.run, rest)))


def test_a_loaded_debate_has_its_canvas_and_transcript_but_no_panel_to_ask(agency, planner):
    with agency.planner.tenant():
        run = open_example(agency.planner, "judged")
    for rest in ("", "replay/"):
        page = BeautifulSoup(planner.get(address(run, rest)).text, "html.parser")
        assert page.select("#stage[data-scene]")
        assert page.select("#transcript .turn")
        assert not page.select("#said")
