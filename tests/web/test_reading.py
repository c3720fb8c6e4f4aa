"""The document's page in real Chromium: while it is written, when it is whole, and on paper."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from exports.html.standalone import page_of
from exports.look import Look
from tests.cast import BRIEF
from tests.config.processes import DEADLINE_SECONDS
from tests.web.visiting import serious_violations

expect.set_options(timeout=DEADLINE_SECONDS * 1000)

UNSOURCED = "Exactly 7,319 commuters cross the river."


def test_a_document_fills_in_and_then_moves_with_its_sliders(page, simulator, stack):
    simulator.rewrite("section.roadmap", lambda text: f"{UNSOURCED}\n\n{text}")
    decision, first, later = map(simulator.hold, ("decision", "section.situation", "section.roadmap"))
    running = stack({"OBELUS_PACE": "0"})
    page.set_default_timeout(DEADLINE_SECONDS * 1000)
    page.emulate_media(reduced_motion="reduce")
    page.goto(running.sign_in_link)
    page.goto(running.url + "/new/")
    page.get_by_label("The brief").fill(BRIEF)
    page.get_by_role("button", name="Start the debate").click()
    page.get_by_role("link", name="Document", exact=True).click()
    expect(page.locator("h1")).to_have_text("The document comes last")
    page.wait_for_load_state("load")
    loads = []
    page.on("load", loads.append)

    decision.release()
    expect(page.locator("#roadmap .placeholder")).to_be_visible()
    expect(page.locator("#working_brief")).to_contain_text("Channels and benchmarks")
    later.release()
    expect(page.locator("#roadmap")).to_contain_text("commuters cross the river")
    expect(page.locator("#roadmap .awaited").first).to_be_visible()
    expect(page.locator("#situation .placeholder")).to_be_visible()
    assert "7,319" not in page.content()
    assert serious_violations(page, "#rail, #situation, #roadmap") == []
    first.release()
    expect(page.locator("#roadmap")).to_contain_text(re.compile(r"7,319‡S\d+ commuters"))
    expect(page.locator(".placeholder, .awaited")).to_have_count(0)

    slide_the_budget(page)
    type_a_value_off_the_scale(page)
    download_at_these_values(page)
    copy_the_design_prompt(page)
    assert loads == []
    print_it(page)


def slide_the_budget(page):
    slider, steps_back = page.locator("#tools").get_by_role("slider"), page.evaluate("history.length")
    last_stage = page.locator(".funnel li:last-child rect").first
    argued = last_stage.get_attribute("width")
    for key in ("ArrowLeft", "ArrowLeft", "Home"):
        slider.press(key)
    expect(page).to_have_url(re.compile(r"\?budget=175000$"))
    expect(page.locator("#tools").get_by_label("What if the budget were")).to_have_value("175000")
    expect(page.locator("#verdict .checks .outcome").first).to_have_text("Not met")
    expect(last_stage).not_to_have_attribute("width", argued)
    expect(page.locator(".shares .moved").first).to_be_visible()
    expect(slider).to_be_focused()
    assert page.evaluate("history.length") == steps_back + 1


def type_a_value_off_the_scale(page):
    page.locator("#entry-A1 .value a").click()
    panel = page.locator("#panel")
    box, slider = panel.get_by_label("What if it were"), panel.get_by_role("slider")
    box.fill("99.5")
    box.press("Enter")
    expect(panel.locator("h1")).to_have_text("99.5%†A1")
    expect(box).to_have_value("99.5")
    expect(slider).to_have_value(slider.get_attribute("max"))


def download_at_these_values(page):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Web page").click()
    assert "EUR 175,000" in download.value.path().read_text(encoding="utf-8")
    assert serious_violations(page, "#cover, #rail, .dock, .chart, #entry-A1") == []
    page.locator("#downloads").get_by_role("button", name="Close").click()


def copy_the_design_prompt(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "\n\n".join(page.locator(".callout.copy p").all_text_contents())


def print_it(page):
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("button:visible, input:visible, .masthead:visible")).to_have_count(0)
    expect(page.locator("#cover .notice.what_if")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_html_file_needs_nothing_else_and_reads_from_the_right(page, edition, tmp_path):
    arabic = replace(edition, document=edition.document.model_copy(update={"language": "ar"}))
    file, requests = tmp_path / "strategy.html", []
    file.write_text(page_of(arabic, Look("Harbour", "#0b5d66", "#b34d00")), encoding="utf-8")
    page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
    page.goto(file.as_uri())
    faces = page.evaluate("document.fonts.ready.then((all) => [...all].map((f) => [f.family, f.status]))")
    assert ["Source Serif", "loaded"] in faces
    expect(page.locator("body")).to_have_css("border-top-color", "rgb(11, 93, 102)")
    assert page.locator(".rail").bounding_box()["x"] > page.locator("#report").bounding_box()["x"]
    first, second = (page.locator(".flighting text").nth(n).bounding_box() for n in (0, 1))
    assert first["x"] > second["x"]
    page.locator("#verdict a.figure").first.click()
    expect(page.locator(".card:target")).to_be_in_viewport()
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert requests == [file.as_uri()]
