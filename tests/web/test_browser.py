"""Real Chromium against `obelus up`, whose worker calls a simulator that the test controls."""

import re

from playwright.sync_api import expect

from tests.cast import BRIEF
from tests.config.processes import DEADLINE_SECONDS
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
    page.on(
        "request", lambda request: request.resource_type in ("document", "fetch") and loads.append(request)
    )

    expect(page.locator("#connection")).to_have_text("Connected")
    expect(page.locator(".draft.skeptic")).to_contain_text(SCRIPT)
    expect(page.locator("#drafts")).not_to_contain_text("{")
    expect(page.locator("#transcript .turn")).to_have_count(0)
    first_round.release()
    expect(page.locator("#transcript .turn")).to_have_count(7)
    expect(page.locator("#transcript .turn.skeptic")).to_contain_text(SCRIPT)
    expect(page.locator("[aria-current=step]")).to_have_text("Round 2")
    second_round.release()
    expect(page.locator(".standing .status")).to_have_text("Done")
    expect(page.locator("#transcript .turn")).to_have_count(21)
    assert loads == []  # it all came over the socket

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
    expect(plain.locator(".notice.what_if")).to_contain_text(re.compile("budget is EUR 175,000.*A1 is 7"))
    plain.locator("#entry-A1 .value a").click()
    expect(plain.locator("#chain h1")).to_contain_text("7")


def test_a_dropped_socket_catches_up_and_the_buttons_that_it_sent_work(page, simulator, stack):
    sockets, line = [], {"is_cut": False}

    def relay(socket):
        sockets.append(socket)
        if line["is_cut"]:
            socket.close()
        else:
            socket.connect_to_server()

    page.route_web_socket("**/after/*/", relay)
    first_round, audit = simulator.hold("round.1.brand"), simulator.hold("audit")
    start_run(page, stack())
    expect(page.locator(".draft.skeptic")).to_be_visible()
    line["is_cut"] = True
    sockets[0].close()
    expect(page.locator("#connection")).to_have_text(re.compile("Reconnecting|Offline"))
    first_round.release()
    audit.wait_until_reached()
    expect(page.locator("#transcript .turn")).to_have_count(0)
    line["is_cut"] = False
    expect(page.locator("#transcript .turn")).to_have_count(21)
    expect(page.locator(".draft")).to_have_count(0)

    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".standing .status")).to_have_text("Stopped")
    audit.release()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("link", name="Read the document")).to_be_visible()
