import re

from playwright.sync_api import expect

from tests.config.processes import DEADLINE_SECONDS
from tests.limits.stated import stated
from tests.web.visiting import SCRIPT

expect.set_options(timeout=DEADLINE_SECONDS * 1000)

# The code with which the server closes a socket that is sent so many bytes, or "read".
SEND = """bytes => new Promise(resolve => {
  const socket = new WebSocket(`ws://${location.host}/dashboard/`);
  socket.onopen = () => {
    socket.send("a".repeat(bytes));
    socket.close(4000);
  };
  socket.onclose = event => resolve(event.code === 4000 || event.code === 1000 ? "read" : event.code);
})"""


def test_from_a_first_visit_to_a_live_dashboard_and_a_search(page, simulator, stack):
    first_round, running = simulator.hold("round.1.skeptic"), stack()
    page.goto(running.sign_in_link)
    page.get_by_role("button", name="Read a finished example").click()
    page.wait_for_url("**/document/")

    watcher, loads = page.context.new_page(), []
    watcher.goto(running.url)
    watcher.on("load", loads.append)
    expect(watcher.locator("#connection")).to_have_text("Connected")
    expect(watcher.locator("#history .tag")).to_have_text("Example")
    longest = stated("LARGEST_MESSAGE_BYTES")
    assert watcher.evaluate(SEND, longest) == "read"
    assert watcher.evaluate(SEND, longest + 1) != "read"

    page.goto(running.url)
    page.get_by_role("link", name="Start your own run").click()
    page.get_by_role("link", name="Use the sample brief").click()
    page.get_by_label("Title").fill(f"Quokka {SCRIPT}")
    cost = page.locator("#outlook dd").last
    standard = cost.inner_text()
    page.get_by_label("Economy").check()
    expect(cost).not_to_have_text(standard)
    expect(page.get_by_label("Model for Skeptic")).to_have_attribute("placeholder", re.compile("haiku"))
    expect(page.get_by_role("checkbox", name="Skeptic")).to_be_disabled()
    page.get_by_role("button", name="Start the debate").click()
    page.wait_for_url("**/runs/*/")
    page.close()

    expect(watcher.locator("#in-progress .phase")).to_contain_text("Round 1")
    expect(watcher.locator("#in-progress .name")).to_have_text(f"Quokka {SCRIPT}")
    expect(watcher.locator("#in-progress .cost")).not_to_have_text("$0.00")
    first_round.release()
    expect(watcher.locator("#to-review .name")).to_have_text([f"Quokka {SCRIPT}"])  # and not the example
    expect(watcher.locator("#in-progress")).to_contain_text("No panel is sitting")
    expect(watcher.locator("#doubts li")).to_have_count(3)
    assert loads == []

    watcher.get_by_label("Your account").click()
    watcher.get_by_label("Dark").check()
    watcher.keyboard.press("Control+k")
    watcher.keyboard.type("quok verdict")
    expect(watcher.locator("#suggestions .name mark")).to_have_text(["Quokka"])
    watcher.keyboard.press("ArrowDown")
    watcher.keyboard.press("Enter")
    watcher.wait_for_url("**/document/#*")
    expect(watcher.locator("html")).to_have_css("color-scheme", "dark")
