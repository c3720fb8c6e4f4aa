"""Real Chromium against `obelus up`: from a client's upload to their download."""

from playwright.sync_api import expect

from tests.cast import BRIEF
from tests.config.processes import DEADLINE_SECONDS, run_python

expect.set_options(timeout=DEADLINE_SECONDS * 1000)

PEOPLE = """
from accounts.agencies import client_named, local_owner, rename_agency, user_with
from accounts.branding.brands import set_colours
from accounts.models import Member
from accounts.sign_in import sign_in_path

owner = local_owner()
with owner.tenant():
    rename_agency(owner, "Harbour")
    set_colours(owner, "#0b5d66")
    for role, client in (("client", client_named(owner, "Douro Wheels")), ("admin", None)):
        member = Member.objects.create(user=user_with(f"{role}@example.com"), role=role, client=client)
        print(sign_in_path(member.user_id))
"""


def test_from_a_clients_upload_to_their_download(page, browser, stack):
    running = stack({"OBELUS_PACE": "0"})
    client, planner, admin = page, browser.new_page(), browser.new_page()
    links = [running.url + path for path in run_python(PEOPLE, running.env).split()]
    for person, link in zip((client, admin, planner), (*links, running.sign_in_link), strict=True):
        person.set_default_timeout(DEADLINE_SECONDS * 1000)
        person.goto(link)

    expect(client).to_have_title("Your work · Harbour")
    expect(client.get_by_role("link", name="New brief")).to_have_css("background-color", "rgb(11, 93, 102)")
    client.get_by_role("link", name="New brief").click()
    file = {"name": "brief.txt", "mimeType": "text/plain", "buffer": BRIEF.encode()}
    client.get_by_label("Upload your brief").set_input_files(file)
    client.get_by_label("Title").fill("Porto bikes")
    client.get_by_role("button", name="Send the brief").click()
    expect(client.locator("[aria-current=step]")).to_have_text("Received")

    planner.goto(running.url + "/inbox/")
    planner.get_by_role("button", name="Douro Wheels sent a brief").click()
    planner.get_by_role("button", name="Start the debate").click()
    expect(planner.locator("#status")).to_have_text("Done")
    client.reload()
    expect(client.locator("[aria-current=step]")).to_have_text("Being checked")

    admin.goto(planner.url)
    admin.get_by_role("link", name="Revisions").click()
    admin.get_by_role("button", name="Approve this version").click()
    admin.get_by_role("link", name="Client", exact=True).click()
    admin.get_by_role("button", name="Publish to the client").click()
    expect(admin.get_by_role("heading", name="Version 1 is published")).to_be_visible()

    client.get_by_role("link", name="Messages").click()
    client.get_by_role("button", name="Harbour has work for you to read").click()
    expect(client.locator(".notice.simulated")).to_be_visible()
    client.set_viewport_size({"width": 390, "height": 800})
    assert client.evaluate("document.documentElement.scrollWidth") <= 390
    client.get_by_role("button", name="Download").click()
    with client.expect_download() as download:
        client.get_by_role("link", name="Markdown Plain text").click()
    assert download.value.suggested_filename == "strategy-porto-bikes-v1.md"
    text = download.value.path().read_text(encoding="utf-8")
    assert text.startswith(f"# {client.locator('h1').inner_text()}")
    assert "†A" in text
