"""The department console in real Chromium: live, stopped, finished, narrow and replayed."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.config.processes import DEADLINE_SECONDS
from tests.departments.campaigns import MATTRESS, changed, with_line, with_paragraph
from tests.departments.packages import INVENTED
from tests.web.visiting import SCRIPT, serious_violations

expect.set_options(timeout=DEADLINE_SECONDS * 1000)

HINT = "You will hand it down to the grandchildren."
REASON = f"هذا وعد بلا دليل {SCRIPT}"
# How far each end of a curve is from the rim of the element that it should touch, in pixels.
GAPS = """(line, selectors) => selectors.map((selector, end) => {
  const point = line.getPointAtLength(end * line.getTotalLength()).matrixTransform(line.getScreenCTM());
  const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
  return Math.abs(Math.hypot(point.x - x - width / 2, point.y - y - width / 2) - width / 2);
})"""
CURVES = {
    ".wires .reject .line": ["[data-department=creative] .checker .disc", "[data-agent=copy] .disc"],
    ".wires .bounce .line": ["[data-agent=reviewer] .disc", "[data-department=creative] .track"],
}


def test_the_console_from_a_reject_and_a_bounce_to_its_downloads_and_replay(page, simulator, stack):
    objection = {"target": "Drafter", "quote": HINT, "about": "claim", "reason": REASON}
    simulator.rewrite("creative.copy.1.head", with_line(INVENTED))
    simulator.rewrite("*.critic.*", changed(findings=[]))
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(HINT))
    simulator.rewrite("comms.reviewer.1.head", changed(findings=[objection], verdict="not_ready"))
    rejected, bounced = simulator.hold("creative.copy.2.revision"), simulator.hold("creative.concept.2.*")
    running = stack()
    page.goto(running.sign_in_link)
    page.goto(f"{running.url}/new/")
    form = {"csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
    page.goto(page.request.post(page.url, form=form | {"text": MATTRESS, "format": "campaign"}).url)

    expect(page.locator(".badges span")).to_have_text(["Retry 1 of 1"])
    expect(page.locator("[data-department=creative] .state")).to_have_text(
        ["Drafted", "Revising", "Drafted", "Ruled"]
    )
    expect(page.locator("[data-department=creative] .caption")).to_contain_text(INVENTED)
    expect(page.locator("[data-department=creative] .timer")).not_to_have_text("0:00")
    expect(page.locator("[data-department=comms] header p")).to_have_text("0:00 $0.00")
    expect(page.locator(".so-far dd")).to_contain_text(["8 of 13", "2 of 2"])
    expect(page.locator(".wires .handoff[data-state=arrived]")).to_have_count(1)
    assert page.locator("[data-agent] a[href]").count() == 8
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Stop the run").click()
    expect(page.locator("[data-agent=copy] .state")).to_have_text("Unfinished")
    expect(page.locator("[data-agent=drafter] .state")).to_have_text("Not begun")
    rejected.release()
    page.get_by_role("button", name="Resume").click()

    expect(page.locator(".badges span")).to_have_text(["Retry 1 of 1", "Bounce 1 of 1"])
    reason = page.locator("[data-department=comms] .said")
    expect(reason).to_have_text(REASON)
    expect(reason).to_have_css("direction", "rtl")
    expect(page.get_by_role("log")).to_contain_text(SCRIPT)
    expect(page.locator("[data-agent=concept] .state")).to_have_text("Revising")
    assert serious_violations(page) == []
    bounced.release()

    expect(page.locator(".summary")).to_contain_text("Approved for release")
    expect(page.locator(".summary dd")).to_contain_text(["13", "2 2 unsupported", "1 and 1 bounce"])
    expect(page.locator(".handoffs header p")).to_contain_text(page.locator(".spent").all_inner_texts())
    with page.expect_download() as package:
        page.get_by_role("link", name="Download the package").click()
    assert "press-kit.md" in ZipFile(package.value.path()).namelist()
    with page.expect_download() as brief:
        page.get_by_role("link", name="Download the design brief").click()
    assert brief.value.suggested_filename.startswith("bring-your-doubts-design-brief.")

    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    for width in (1920, 1024, 390):
        page.set_viewport_size({"width": width, "height": 900})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for curve, ends in CURVES.items():
            assert max(page.locator(curve).evaluate(GAPS, ends)) < 12, (width, curve)
    assert serious_violations(page) == []
    replay_shows_what_the_live_page_did(page)


def replay_shows_what_the_live_page_did(page):
    as_it_ended = [page.locator(part).inner_text() for part in (".floor", ".log")]
    page.goto(f"{page.url}replay/")
    page.get_by_role("button", name="Pause").click()
    scrubber = page.get_by_label("Position in the replay")
    scrubber.press("End")
    expect(page.locator(".summary")).to_be_visible()
    assert [page.locator(part).inner_text() for part in (".floor", ".log")] == as_it_ended
    scrubber.press("Home")
    expect(page.locator(".summary")).to_be_hidden()
    expect(page.locator(".badges span")).to_have_count(0)
    expect(page.locator(".desk .state")).to_have_text(["Waiting"] * 13)
    expect(page.get_by_role("log")).not_to_contain_text("Handoff")
