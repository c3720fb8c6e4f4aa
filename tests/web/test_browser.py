"""Real Chromium against `obelus up`, whose worker calls a simulator that the test controls."""

import json
import os
import re
import signal

from playwright.sync_api import expect

from tests.cast import BRIEF
from tests.config.processes import DEADLINE_SECONDS, descendants
from tests.web.visiting import SCRIPT

expect.set_options(timeout=DEADLINE_SECONDS * 1000)


def start_run(page, running, brief=None):
    page.goto(running.sign_in_link)
    page.goto(running.url + "/new/")
    if brief:
        page.get_by_label("The brief").fill(brief)
    else:
        page.get_by_role("link", name="Use the sample brief").click()
    page.get_by_role("button", name="Start the debate").click()


def amount(figure):
    return int(re.search(r"[\d,]+", figure.inner_text())[0].replace(",", ""))


def test_from_a_pasted_brief_to_a_saved_what_if(page, simulator, stack):
    simulator.rewrite("round.1.skeptic", lambda turn: turn.replace("ARGUMENT:", f"ARGUMENT: {SCRIPT}"))
    simulator.rewrite("section.situation", lambda text: f"Beware {SCRIPT} here.\n\n{text}")
    first_round, second_round = simulator.hold("round.1.brand"), simulator.hold("round.2.brand")
    start_run(page, stack(), f"{BRIEF} {SCRIPT}")
    loads = []
    page.wait_for_url("**/runs/*/")
    page.on("request", lambda request: request.resource_type == "document" and loads.append(request))

    expect(page.locator("#connection")).to_have_text("Connected")
    expect(page.locator(".card[data-seat=skeptic] .draft")).to_contain_text(SCRIPT)
    expect(page.locator(".card[data-seat=brand] .doing")).to_have_text("Speaking")
    expect(page.locator("#stage")).not_to_contain_text("{")
    expect(page.locator("#transcript .turn")).to_have_count(0)
    first_round.release()
    expect(page.locator("#transcript .turn")).to_have_count(7)
    expect(page.locator("#transcript .turn.skeptic")).to_contain_text(SCRIPT)
    expect(page.locator("[aria-current=step]")).to_have_text("Round 2")
    expect(page.locator(".edge.present")).to_have_count(6)  # each as it is spoken, before the round closes
    second_round.release()
    expect(page.locator("#status")).to_have_text("Done")
    expect(page.locator("#transcript .turn")).to_have_count(21)
    assert loads == []

    page.get_by_role("link", name="Read the document").click()
    expect(page.locator("#situation")).to_contain_text("onerror=alert")
    follow_a_chain_down_to_the_brief(page)
    halve_the_budget_from_its_chain(page)
    copy_the_design_prompt(page)
    for width in (390, 1024, 1920):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    try_a_value_with_no_scripts(page)


def follow_a_chain_down_to_the_brief(page):
    panel, working_media = page.locator("#panel"), page.locator("#cover .headlines dd a").first
    working_media.press("Enter")
    expect(panel).to_contain_text("The working")
    expect(panel).to_be_focused()
    page.keyboard.press("Escape")
    expect(working_media).to_be_focused()
    working_media.click()
    panel.get_by_role("link", name="EUR 350k").click()
    expect(panel.locator("mark")).to_have_text("EUR 350k")
    expect(panel.locator("blockquote")).to_contain_text(SCRIPT)


def halve_the_budget_from_its_chain(page):
    box, bar = page.locator("#panel").get_by_label("What if it were"), page.locator(".outcome-bar")
    working_media = page.locator("#cover .headlines dd a").first
    argued = amount(working_media)
    box.fill("lots")
    box.press("Enter")
    expect(page.locator("#panel output")).to_contain_text("is no value")
    box.fill("175k")
    box.press("Enter")
    expect(bar.locator(".flips")).to_contain_text("Not met")
    expect(page.locator("#panel h1")).to_contain_text("EUR 175,000")
    expect(page.locator("#verdict .checks")).to_contain_text("Not met")
    expect(box).to_be_focused()
    assert (amount(working_media), page.url.partition("?")[2]) == (argued / 2, "budget=175000")

    bar.get_by_role("link", name="Reset").click()
    expect(bar).to_have_count(0)
    assert amount(working_media) == argued
    page.go_back()
    bar.get_by_label("Scenario name").fill("Half")
    bar.get_by_role("button", name="Save").click()
    expect(bar).to_contain_text("What-if: Half")


def copy_the_design_prompt(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.locator(".callout.copy p").first.text_content() in page.evaluate(
        "navigator.clipboard.readText()"
    )


def try_a_value_with_no_scripts(page):
    plain = page.context.browser.new_page(
        java_script_enabled=False, storage_state=page.context.storage_state()
    )
    plain.goto(page.url)
    plain.locator("#entry-A1").get_by_label("What if it were").fill("7")
    plain.locator("#entry-A1").get_by_role("button", name="Try").click()
    expect(plain.locator(".notice.what_if").first).to_contain_text(
        re.compile("budget is EUR 175,000.*A1 is 7")
    )
    plain.locator("#entry-A1 .value a").click()
    expect(plain.locator("#chain h1")).to_contain_text("7")


def test_a_run_outlives_its_tab_its_line_its_server_and_a_stop(page, simulator, stack):
    first_round, second_round, audit = map(simulator.hold, ("round.1.brand", "round.2.brand", "audit"))
    running = stack()
    start_run(page, running)
    expect(page.locator(".card[data-seat=brand] .doing")).to_have_text("Speaking")
    address, context = page.url, page.context
    page.close()
    first_round.release()
    second_round.wait_until_reached()

    page = context.new_page()
    line, turns = Line(page), page.locator("#transcript .turn")
    page.goto(address)
    page.evaluate("window.neverReloaded = true")
    expect(page.locator("[aria-current=step]")).to_have_text("Round 2")
    expect(page.locator(".card .doing", has_text="Draft")).to_have_count(6)
    expect(page.locator("#activity")).to_have_text("Working on 1 call")

    web = next(process for process in descendants(running.process.pid) if "tether web" in process.command)
    os.kill(web.pid, signal.SIGKILL)
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    expect(page.locator("#connection")).to_have_text("Connected")

    line.cut()
    second_round.release()
    audit.wait_until_reached()
    expect(turns).to_have_count(7)
    line.is_cut = False
    expect(turns).to_have_count(21)
    expect(page.locator(".card[data-seat=auditor] .doing")).to_have_text("Thinking")
    assert line.seqs == list(range(1, len(line.seqs) + 1))
    assert page.evaluate("window.neverReloaded")
    assert sum(request.step == "intake" for request in simulator.requests) == 1

    stop_in_two_steps(page)
    expect(turns).to_have_count(21)
    audit.release()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("link", name="Read the document")).to_be_visible()


class Line:
    """Stands between a page and its server, and notes every event that passes."""

    def __init__(self, page):
        self.is_cut, self.seqs = False, []
        page.route_web_socket("**/after/*/", self.join)

    def join(self, socket):
        self.socket = socket
        if self.is_cut:
            return socket.close()

        def forward(message):
            if socket is self.socket and not self.is_cut:
                self.seqs += [event["seq"] for event in json.loads(message)["events"]]
                socket.send(message)

        return socket.connect_to_server().on_message(forward)

    def cut(self):
        self.is_cut = True
        self.socket.close()


def stop_in_two_steps(page):
    stop = page.get_by_role("button", name="Stop", exact=True)
    stop.press("Enter")
    page.keyboard.press("Enter")  # the safe choice has the focus
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    expect(page.locator("#status")).to_have_text("Running")
    stop.click()
    page.get_by_role("button", name="Stop the run").click()
    expect(page.locator("#status")).to_have_text("Stopped")
    expect(page.locator(".hub")).to_have_text("Stoppedin Audit")
    page.get_by_text("Ledger of calls").click()
    expect(page.locator("#ledger tr", has_text="audit")).to_contain_text("interrupted")
