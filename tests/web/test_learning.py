import re

from tests.web.visiting import SCRIPT, address, deciding_entry, words


def test_a_refuted_entry_shows_on_its_card_and_among_its_clients_facts(agency, planner):
    edition = agency.run()
    ref = deciding_entry(edition)
    form = address(edition.run, f"entries/{ref}/finding/")
    finding = {"kind": "refuted", "value": "3", "evidence": SCRIPT}
    assert "This run names none" in words(planner.get(form))
    refused = planner.post(form, finding)
    assert "Say which client" in words(refused, 400)
    assert SCRIPT in words(refused, 400)

    document = planner.post(form, finding | {"client": agency.client.name}, follow=True)
    card = re.search(rf'id="entry-{ref}".*?</article>', document.text, re.DOTALL)[0]
    assert "Refuted: 3" in card
    assert SCRIPT not in document.text
    assert f"{SCRIPT} Refuted entry {ref}" in words(planner.get(f"/clients/{agency.client.id}/"))
    assert "Nothing is known yet" in words(planner.get(f"/clients/{agency.other_client.id}/"))


def test_a_rate_is_added_counted_and_retired(agency, planner):
    client = planner.post("/clients/", {"name": "Foz Surf"}).url
    rate = {"statement": "Poster, a fortnight", "value": "cheap", "source": "The owner's quote"}
    refused = planner.post(client, rate)
    assert (refused.status_code, 'value="Poster, a fortnight"' in refused.text) == (400, True)

    listed = planner.post(client, rate | {"value": "EUR 410"}, follow=True)
    assert re.search(r"EUR 410 The owner's quote Rate card \d+ \w+ \d{4} \w+@example.com", words(listed))
    assert "Foz Surf 1 fact in force Ribeira Bakery No facts" in words(planner.get("/clients/"))
    retire = re.search(r"/facts/\d+/retire/", listed.text)[0]
    assert "Nothing is known yet" in words(planner.post(retire, follow=True))
    assert "Foz Surf No facts" in words(planner.get("/clients/"))
