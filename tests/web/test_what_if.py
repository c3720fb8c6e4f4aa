import re
from decimal import Decimal

import pytest

from tests.web.visiting import SCRIPT, address, words


@pytest.fixture
def document(edition):
    return address(edition.run, "document/")


def test_values_in_the_address_reach_figures_checks_links_and_downloads(edition, reader, document):
    changed, response = edition.what_if({"budget": "35k"}), reader.get(document, {"budget": "35k"})
    for headline in edition.document.headlines:
        assert changed.sheet.marked(headline.value.figure) in words(response)
    assert f"Not met {changed.sheet.spell(changed.flipped()[0].says)}" in words(response)
    download = address(edition.run, "export/json/?budget=35000")
    for carried in (download, "figures/A1/?budget=35000", 'type="hidden" name="budget" value="35000"'):
        assert carried in response.text
    file = reader.get(download)
    assert list(file.json()["what_if"]["values"].values()) == [35000]
    assert file["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("value", ["", " ", "350000", "EUR 350k"])
def test_an_emptied_or_unchanged_value_is_no_what_if(reader, document, value):
    assert "What-if:" not in words(reader.get(document, {"budget": value}))


@pytest.mark.parametrize("value", ["lots", "-4", "1e999", "\x00", SCRIPT])
def test_a_bad_value_is_named_and_the_others_are_kept(reader, document, value):
    response = reader.get(document, {"A1": value, "budget": "35k"})
    assert 'id="fault"' in response.text
    assert "budget is EUR 35,000" in words(response)
    assert SCRIPT not in response.text


def test_a_download_never_drops_a_bad_value_in_silence(edition, reader):
    assert "no value for A1" in words(reader.get(address(edition.run, "export/md/?A1=lots")), 400)
    assert "Choose from" in words(reader.get(address(edition.run, "export/exe/")), 404)


def test_scenarios_are_saved_opened_compared_exported_and_deleted(agency, planner):
    run, name = agency.run().run, "Lean & mean/2 <b>"
    scenarios = address(run, "scenarios/")
    assert "No scenarios yet" in words(planner.get(scenarios))
    assert f"What-if: {name}" in words(planner.post(f"{scenarios}?budget=35000", {"name": name}, follow=True))
    clash = planner.post(f"{scenarios}?budget=700000", {"name": name})
    assert "Choose another name" in words(clash, 400)
    planner.post(f"{scenarios}?budget=700000", {"name": "Rich"})
    assert f"As argued {name} Rich Budget EUR 350k EUR 35,000= EUR 700,000=" in words(planner.get(scenarios))
    assert "EUR 700,000" in planner.get(address(run, "export/md/"), {"scenario": "Rich"}).text
    planner.post(f"{scenarios}delete/", {"name": name})
    assert "has no scenario" in words(planner.get(address(run, "document/"), {"scenario": name}), 404)


def test_what_cannot_be_computed_is_neither_met_nor_unmet(edition, reader, document):
    cost = edition.result["media_plan"]["channels"][0]["unit_cost"]["figure"]
    said = words(reader.get(document, {cost: "0"}))
    assert "No result Campaign target. It cannot be worked out at these values." in said
    assert "No result: Campaign target" in said
    assert "Not met Campaign target" not in said
    assert "n/a" not in said + reader.get(address(edition.run, "export/md/"), {cost: "0"}).text


def test_a_slider_covers_the_entrys_range(edition, reader):
    entry, page = edition.sheet.entries["A1"], reader.get(address(edition.run, "figures/A1/")).text
    low, high = re.search(r'type="range" min="([\d.]+)" max="([\d.]+)"', page).groups()
    assert (Decimal(low), Decimal(high)) == (entry.low, entry.high)
