"""Makes docs/document.png: the sample brief's document, with a figure's chain open.

Run it from the checkout with `.venv/bin/python docs/screenshot.py`. It needs Chromium on the PATH.
It starts an Obelus of its own on the simulator, so it uses no key and touches none of your data.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
KEPT_VARIABLES = ("PATH", "HOME", "LANG")


def photograph(sign_in_link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 940})
        page.goto(sign_in_link)
        page.get_by_role("link", name="New run").first.click()
        page.get_by_role("link", name="Use the sample brief").click()
        page.get_by_role("button", name="Start the debate").click()
        page.get_by_role("link", name="Read the document").click(timeout=120_000)
        page.locator("#verdict ol .figure").first.click()
        page.locator("#chain").wait_for()
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0); document.fonts.ready")
        page.screenshot(path=DOCS / "document.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        env = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        env |= {"OBELUS_HOME": home, "OBELUS_PACE": "0"}
        command = [sys.executable, str(DOCS.parent / "manage.py"), "up", "--port", "0"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as obelus:
            try:
                link = re.search(r"http://\S+", obelus.stdout.readline() if obelus.stdout else "")
                if link is None:
                    sys.exit("Obelus did not start. Its reason is above.")
                photograph(link[0])
            finally:
                obelus.terminate()


if __name__ == "__main__":
    main()
