"""One page of each family of templates, in Chromium. The pages of a run have tests of their own."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.walk.looking import Viewer
from tests.walk.scene import standing_scene

PAGES = {
    "owner": [
        *("/", "/runs/", "/search/?q=porto", "/new/", "/inbox/", "/review/", "/briefs/{brief}/"),
        *("/briefs/{brief}/check/", "/clients/{client}/", "/rosters/", "/runs/{council}/check-in/"),
        *("/settings/members/", "/settings/brand/", "/settings/models/", "/settings/usage/"),
        *("/settings/audit/", "/settings/webhooks/", "/accounts/"),
    ],
    "rival": ["/"],  # a first visit
    "client": ["/portal/", "/portal/briefs/{sent}/"],
    "stranger": ["/sign-in/", "/no-such-page/"],
}
GRAVE_VIOLATIONS = """async (theme) => {
    document.documentElement.dataset.theme = theme;
    const only = theme === "dark" ? {runOnly: ["color-contrast"]} : {};  // nothing else differs
    const {violations} = await axe.run({resultTypes: ["violations"], ...only});
    return violations.filter(({impact}) => ["serious", "critical"].includes(impact))
        .map(({id, nodes}) => `${theme}: ${id} at ${nodes[0].target}`);
}"""


@pytest.fixture(autouse=True)
def runs_made_first(database):
    """Driving them takes an event loop, and the browser will have one running."""
    standing_scene()


def faults_of(viewer):
    viewer.page.set_viewport_size({"width": 390, "height": 800})
    if pixels := viewer.overflow():
        yield f"{pixels} px too wide"
    viewer.page.set_viewport_size({"width": 1280, "height": 800})
    viewer.page.evaluate(AXE_SCRIPT)
    for theme in ("light", "dark"):
        yield from viewer.page.evaluate(GRAVE_VIOLATIONS, theme)
    while viewer.errors:
        yield viewer.errors.pop()


def test_each_page_fits_a_phone_passes_axe_in_light_and_dark_and_logs_no_error(browser, scene):
    viewer, faults = Viewer(browser), []
    for name, addresses in PAGES.items():
        for address in addresses:
            status = viewer.show(scene.callers[name], scene.fill(address, scene.callers[name]))
            assert status == (404 if "no-such" in address else 200), address
            faults += [f"{address}: {fault}" for fault in faults_of(viewer)]
    assert faults == []
