"""The stage and its replay in real Chromium, against a server with no worker: the tests write the log."""

from datetime import timedelta
from itertools import combinations

import pytest
from django.db.models.functions import Now
from playwright.sync_api import expect

from config import ROOT
from exports.run_json import run_json
from runs.actions import stop_run
from runs.events import emit
from runs.models import Event, Lease, Run
from tests.api.test_served import served  # noqa: F401
from tests.config.processes import DEADLINE_SECONDS
from tests.departments.campaigns import MATTRESS
from tests.departments.packages import shared_held
from tests.web.visiting import address, draft, serious_violations, visitor

expect.set_options(timeout=DEADLINE_SECONDS * 1000)

HEBREW = "הקמפיין צריך להתחיל בקטן, ולגדול רק אחרי שנמדד."


@pytest.fixture
def visit(served, page):  # noqa: F811
    def go(actor, run, rest=""):
        site = f"http://127.0.0.1:{served.port}"
        session = visitor(actor).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(site + address(run, rest))

    return go


@pytest.fixture
def queued(agency):
    run = agency.start()
    yield run
    with agency.planner.tenant():
        stop_run(agency.planner, run.id)


@pytest.fixture
def contests(agency):
    """Each with its JSON. Ask for this before the browser, whose event loop is in a driver's way."""
    briefs = {"council": "meal-kits-council.txt", "judged": "four-day-week-motion.txt"}
    editions = [agency.run((ROOT / "samples" / name).read_text(), mode=mode) for mode, name in briefs.items()]
    with agency.planner.tenant():
        return [(edition.run, run_json(edition)) for edition in editions]


@pytest.fixture
def failed(agency, simulator):
    simulator.fail("round.1.*", "bad_key")
    return agency.run().run


@pytest.fixture
def held(database):
    return shared_held()


def tell(agency, run, kind, **data):
    with agency.planner.tenant():
        emit(run.id, kind, **data)


def seated(*names):
    return [{"seat": name.lower(), "name": name, "argues": True} for name in names]


def collisions(page):
    boxes = page.locator(".ring .label span, .ring .face, .ring .disc, .card").evaluate_all(
        "all => all.map(each => [each.outerHTML.slice(0, 60), each.getBoundingClientRect().toJSON()])"
    )
    return [
        (one, other)
        for (one, a), (other, b) in combinations(boxes, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ]


def test_a_finished_run_is_drawn_from_its_log_and_replays_the_same(finished, edition, page, visit):
    with finished[0].planner.tenant():
        run = run_json(edition)
    last_round = [turn for turn in run["turns"] if turn["round"] == 3]
    page.emulate_media(reduced_motion="reduce")
    visit(finished[0].viewer, edition.run)

    for turn in last_round:
        seat, [challenged] = turn["seat"], turn["challenged"]
        expect(page.locator(f".node[data-seat={seat}] text")).to_have_text(str(turn["confidence"]))
        expect(page.locator(f".card[data-seat={seat}] .position")).to_have_text(turn["position"])
        expect(page.locator(f".edge.present[data-from={seat}]")).to_have_attribute("data-to", challenged)
    expect(page.locator(".lines circle")).to_have_count(len(run["turns"]))
    expect(page.locator("#cost")).to_have_text(f"${run['cost_usd']:.2f}, simulated")
    as_it_ended = page.locator("#stage").text_content()
    assert serious_violations(page) == []
    open_a_chain_from_the_transcript(page)

    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#transport")).to_contain_text(f"and cost ${run['cost_usd']:.2f}")
    page.get_by_label("Speed").select_option("16")
    expect(page.locator("#replayed-status")).to_have_text("Done")
    assert page.evaluate("document.getAnimations().length") == 0
    scrubber = page.get_by_role("slider")
    scrubber.press("End")
    expect(page.get_by_role("button", name="Play")).to_be_enabled()
    scrubber.press("Home")
    expect(page.locator("#cost")).to_have_text("$0.00 so far, simulated")
    expect(page.locator(".card, #transcript .turn:not([hidden])")).to_have_count(0)
    scrubber.press("End")
    expect(page.locator("#transcript .turn:not([hidden])")).to_have_count(len(run["turns"]))
    expect(page.locator(".tally.verdict")).to_be_visible()
    assert page.locator("#stage").text_content() == as_it_ended
    page.emulate_media(color_scheme="dark")
    assert serious_violations(page) == []


def open_a_chain_from_the_transcript(page):
    opener = page.locator(".card[data-seat=media_planner]").get_by_role("link")
    opener.press("Enter")
    expect(page.locator("[id='round.3.media_planner']")).to_be_in_viewport()
    page.locator("#transcript .figure").first.press("Enter")
    expect(page.locator("#panel #chain")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#drawer")).to_be_visible()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


def test_a_council_shows_its_gate_and_a_judged_debate_its_scores(agency, contests, page, visit):
    (council, ruled), (judged, scored) = contests
    visit(agency.viewer, council)
    gates = [turn for turn in ruled["turns"] if turn["seat"] == "compliance"]
    verdicts = [note["label"].split()[-1] for gate in gates for note in gate["notes"]]
    expect(page.get_by_role("group", name="Compliance gate").locator(".tag")).to_have_text(verdicts)
    expect(page.locator(".hub strong")).to_have_text(ruled["result"]["ruling"])

    visit(agency.viewer, judged)
    totals = [str(total) for total in scored["result"]["totals"].values()]
    expect(page.get_by_role("group", name="Scores").locator("strong")).to_have_text(totals)


def test_no_labels_collide_and_more_seats_need_a_wider_screen(agency, queued, page, visit):
    visit(agency.viewer, queued)
    layouts = {}
    for count in (3, 4, 6, 9, 11, 13):
        names = [f"Wholesale Warehouse Manager of Ward {letter}" for letter in "ABCDEFGHIJKLM"[:count]]
        tell(agency, queued, "roster", seats=seated(*names))
        expect(page.locator(".card")).to_have_count(count)
        assert len(set(page.locator(".card .dial text").all_text_contents())) == count
        for width in (390, 1024, 1920):
            page.set_viewport_size({"width": width, "height": 700})
            page.evaluate("new Promise(requestAnimationFrame)")
            layouts[count, width] = page.locator("#stage").get_attribute("data-layout")
            assert collisions(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    lists = [where for where, layout in layouts.items() if layout == "list"]
    assert lists == [(3, 390), (4, 390), (6, 390), (9, 390), (11, 390), (11, 1024), (13, 390), (13, 1024)]


def test_a_draft_is_made_fit_to_read_and_only_a_forsaken_run_is_stalled(agency, queued, page, visit):
    leases = Lease.objects.filter(run_id=queued.id)
    leases.update(expires_at=Now() + timedelta(hours=1))
    long_ago = Now() - timedelta(minutes=10)
    history = [
        ("status", {"status": "running"}),
        ("roster", {"seats": seated("Brand", "Skeptic")}),
        ("sent", {"step": "round.1.brand"}),
    ]
    with agency.planner.tenant():
        for seq, (kind, data) in enumerate(history, 2):
            Event.objects.create(run=queued, seq=seq, kind=kind, data=data, time=long_ago)
        Run.objects.filter(pk=queued.pk).update(last_seq=4)
    visit(agency.viewer, queued)
    expect(page.locator("#activity")).to_contain_text("Working on 1 call, quiet for 10 min")
    expect(page.locator("#stalled")).to_be_hidden()

    tell(agency, queued, "cues", steps={"round.1.brand": "brand", "round.1.skeptic": "skeptic"}, note="")
    expect(page.locator(".card .doing")).to_have_text(["Thinking", "Thinking"])  # one is not yet sent

    said = page.locator(".card[data-seat=brand] .speech p")
    for text, afresh in (("Lost", True), ("POSITION: Pay {A4|EUR", True), (" 14}†A9 or {A5|EU", False)):
        tell(agency, queued, "drafts", steps=draft(text, afresh))
    expect(said).to_have_text(["Pay EUR 14 or", ""])
    tell(agency, queued, "drafts", steps=draft(f"R 9}}\nARGUMENT: {HEBREW}\nCONFID", False))
    expect(said).to_have_text(["Pay EUR 14 or EUR 9", HEBREW])
    expect(said.last).to_have_css("direction", "rtl")

    leases.update(expires_at=long_ago)
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("#activity")).to_be_empty()


def test_a_stopped_run_replays_without_its_long_wait(agency, page, visit):
    run = agency.start()
    history = {
        60: {"status": "running"},
        90: {"status": "waiting", "question": "What is the budget?"},
        7200: {"status": "stopped"},
    }
    with agency.planner.tenant():
        for seq, (seconds, data) in enumerate(history.items(), 2):
            Event.objects.create(
                run=run, seq=seq, kind="status", data=data, time=Now() + timedelta(0, seconds)
            )
        Run.objects.filter(pk=run.pk).update(last_seq=4, status="stopped")
    Lease.objects.filter(run_id=run.id).delete()
    visit(agency.viewer, run, "replay/")
    page.get_by_role("button", name="Pause").click()
    scrubber = page.get_by_role("slider")
    assert int(scrubber.get_attribute("max")) < 10_000
    scrubber.fill("4800")
    expect(page.locator("#replayed-reason")).to_have_text("What is the budget?")
    scrubber.press("End")
    expect(page.locator(".hub")).to_have_text("Stopped")


def test_a_failed_run_replays_up_to_its_reason(agency, failed, page, visit):
    visit(agency.viewer, failed, "replay/")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider").press("Home")
    expect(page.locator("#replayed-reason")).to_be_hidden()
    page.get_by_role("slider").press("End")
    expect(page.locator("#replayed-status")).to_have_text("Failed")
    expect(page.locator("#replayed-reason")).to_have_text(failed.error)
    expect(page.locator(".hub")).to_have_text("Failedin Round 1")


def test_a_held_package_is_held_in_its_replay_too(held, page, visit):
    visit(held.agency.viewer, held, "replay/")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider").press("End")
    expect(page.locator("#replayed-status")).to_have_text("Held")


def test_a_stall_stops_the_departments_timers(agency, page, visit):
    run, long_ago = agency.start(MATTRESS, mode="campaign"), Now() - timedelta(minutes=10)
    history = [("status", {"status": "running"}), ("sent", {"step": "marketing.audience.1.head"})]
    with agency.planner.tenant():
        for seq, (kind, data) in enumerate(history, 2):
            Event.objects.create(run=run, seq=seq, kind=kind, data=data, time=long_ago)
        Run.objects.filter(pk=run.pk).update(last_seq=3)
    Lease.objects.filter(run_id=run.id).update(expires_at=long_ago)
    visit(agency.viewer, run)
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("[data-agent=audience] .state")).to_have_text("Writing")
    expect(page.locator(".timer")).to_have_text(["0:00"] * 3)
    with agency.planner.tenant():
        stop_run(agency.planner, run.id)


def test_the_indicator_says_down_when_the_line_stays_silent(agency, queued, page, visit):
    page.clock.install()
    page.route_web_socket("**/after/*/", lambda socket: None)  # open, and never a heartbeat
    visit(agency.viewer, queued)
    page.wait_for_selector("#stage .floor", state="attached")
    page.clock.run_for(8_000)
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    page.clock.run_for(20_000)
    expect(page.locator("#connection")).to_have_text("Connection down")
