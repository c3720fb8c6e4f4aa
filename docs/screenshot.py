"""Makes the pictures in docs/pictures, from the examples.

Run it from the checkout with `.venv/bin/python -m docs.screenshot`. It needs Chromium on the PATH.
It starts an Obelus of its own, so it uses no key and touches none of your data.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.running import Obelus

PICTURES = Path(__file__).with_name("pictures")
SCRUB = """(scrubber, share) => {
    scrubber.value = scrubber.max * share;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
}"""
SETTLING_MS = 1200  # for arcs and edges to be drawn


def keep(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(SETTLING_MS)
    page.screenshot(path=PICTURES / f"{name}.png")


def replay(page: Page, run: str, share: float) -> None:
    page.goto(f"{run}replay/")
    page.get_by_role("button", name="Pause").click()
    page.locator("#scrubber").evaluate(SCRUB, share)


def photograph(page: Page, runs: dict[str, str]) -> None:
    page.goto(f"{runs['strategy']}document/")
    page.locator("#verdict ol .figure").first.click()
    page.locator("#chain").wait_for()
    page.evaluate("scrollTo(0, 0)")
    keep(page, "document")

    page.set_viewport_size({"width": 1760, "height": 1060})
    replay(page, runs["strategy"], 0.57)
    keep(page, "canvas")

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1760, "height": 1200})
    replay(page, runs["campaign"], 0.87)
    keep(page, "console")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, (obelus := Obelus(home)).up() as link:
        origin = link.partition("/sign-in/")[0]
        listed = (line.split() for line in obelus("examples").splitlines())
        runs = {name: f"{origin}/runs/{run_id}/" for run_id, name, *_ in listed}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 940})
            page.goto(link)
            photograph(page, runs)


if __name__ == "__main__":
    main()
