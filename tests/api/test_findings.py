from tests.cast import BRIEF, QUICK, drive

REFUTED = {"outcome": "refuted", "value": 19.25, "evidence": "March invoices"}


def test_a_refuted_entry_reaches_the_clients_next_run_as_a_supplied_figure(api, agency, edition):
    entry = next(entry.ref for entry in edition.sheet.entries.values() if entry.unit == "EUR")

    fact = api.post(f"runs/{edition.run.id}/entries/{entry}/findings/", REFUTED, 201)

    assert (fact["text"], fact["run"], fact["entry"]) == ("EUR 19.25", str(edition.run.id), entry)
    assert api.all_of(f"clients/{agency.client.id}/facts/") == [fact]
    brief = api.post("briefs/", {"text": BRIEF, "client": agency.client.name}, 201)
    run = api.post("runs/", {"brief": brief["id"], **QUICK}, 201)
    drive(agency.edition(run["id"]).run)
    (supplied,) = (a for a in api.get(f"runs/{run['id']}/")["assumptions"] if a["source"] == "supplied")
    assert (supplied["id"], supplied["value"]) == ("F1", 19.25)
    assert "March invoices" in supplied["basis"]


def test_a_finding_that_does_not_stand_leaves_nothing(api, agency, edition):
    for entry, change, status, cause in [
        ("A999", {}, 404, "no entry A999"),
        ("A1", {"value": None}, 400, "give the real value"),
        ("A1", {"evidence": " "}, 400, "evidence"),
        ("A1", {"outcome": "maybe"}, 400, "outcome"),
        ("A1", {"client": "Newcomer"}, 400, "was for Douro Wheels"),
    ]:
        error = api.post(f"runs/{edition.run.id}/entries/{entry}/findings/", REFUTED | change, status)
        assert cause in error["message"]

    assert api.all_of(f"clients/{agency.client.id}/facts/") == []
    assert len(api.all_of("clients/")) == 2
