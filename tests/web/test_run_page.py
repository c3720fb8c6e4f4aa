from django.db import connection
from django.test.utils import CaptureQueriesContext

from exports.run_json import run_json
from runs.events import emit
from runs.models import Call
from tests.cast import drive
from tests.web.visiting import address, draft, visitor, words


def test_a_finished_run_shows_every_turn_flag_and_call_without_a_script(finished, edition, reader):
    with finished[0].planner.tenant():
        run = run_json(edition)
    page = words(reader.get(address(edition.run)))
    said = [turn[part] for turn in run["turns"] for part in ("position", "reasoning", "challenge")]
    for text in (*said, *(flag["text"] for flag in run["flags"]), *(call["step"] for call in run["calls"])):
        assert " ".join(text.split()) in page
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
    for rest in ("", "document/", "figures/A1/"):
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
    assert "no document: it is queued" in words(planner.get(address(run, "document/")), 400)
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


def test_a_draft_shows_values_in_place_of_references_and_no_typed_mark(agency, planner):
    run = agency.start()
    with agency.planner.tenant():
        for text, afresh in (("Lost", True), ("POSITION: Pay {A4|EUR", True), (" 14}†A9 or {A5|EU", False)):
            emit(run.id, "drafts", steps=draft(text, afresh))
    assert "Brand Draft Pay EUR 14 or The brief" in words(planner.get(address(run)))
