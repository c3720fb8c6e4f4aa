"""Real Chromium against `obelus up`: typing while the page changes underneath."""

from playwright.sync_api import expect

from tests.cast import BRIEF
from tests.remarks.speaking import FACT, SOURCE
from tests.web.test_browser import start_run


def test_what_is_typed_outlives_every_update_and_the_answer_arrives_live(page, errors, simulator, stack):
    first_round, audit, answer = map(simulator.hold, ("round.1.brand", "audit", "follow_up.*"))
    start_run(page, stack(), BRIEF)
    box, put = page.locator("#said"), page.get_by_role("button", name="Put it to the panel")
    expect(page.locator(".card[data-seat=brand] .doing")).to_have_text("Speaking")

    page.get_by_role("link", name="Ask the panel").click()
    box.fill(FACT)
    page.get_by_label("A fact", exact=True).check()
    page.get_by_label("Its source").fill(SOURCE)
    put.click()
    expect(page.locator(".turn.pending")).to_contain_text(FACT)

    box.fill("Why not radio?")
    page.get_by_label("A fact", exact=True).check()
    put.click()
    expect(page.locator("#floor .error")).to_contain_text("A fact needs its source")
    assert "400 (Bad Request)" in errors.pop()
    first_round.release()
    expect(page.locator("[aria-current=step]")).to_have_text("Audit")
    expect(page.locator(".turn.pending")).to_have_count(0)
    audit.release()
    expect(page.locator("#status")).to_have_text("Done")
    expect(box).to_be_focused()
    expect(box).to_have_value("Why not radio?")

    page.get_by_label("Skeptic", exact=True).check()
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator(".follow-up")).to_contain_text("Waiting for the answer")
    box.fill("And print?")
    answer.release()
    expect(page.locator(".follow-up .turn.skeptic")).to_contain_text("what was delivered stands")
    expect(page.get_by_role("button", name="Ask", exact=True)).to_be_enabled()
    expect(box).to_have_value("And print?")

    page.locator(".turn.member .figure").first.click()
    expect(page.locator("#panel")).to_contain_text("riders (recorded by")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
