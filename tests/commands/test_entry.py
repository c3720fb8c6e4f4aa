def test_a_confirmed_entry_becomes_a_fact_at_its_assumed_value(obelus, edition):
    output = obelus("entry", edition.run.id, "a1", "--confirmed", "--evidence", "Sales report")

    (fact,) = obelus("facts", "Douro Wheels", "--json").json
    assert (fact["kind"], fact["entry"], fact["source"]) == ("confirmed", "A1", "Sales report")
    assert fact["value"] == float(edition.sheet.value("A1"))
    assert "Later runs for Douro Wheels" in output.out


def test_a_refutation_needs_the_real_value_and_a_client(obelus, agency):
    edition = agency.run()
    entry = next(entry.ref for entry in edition.sheet.entries.values() if entry.unit == "EUR")
    refute = ("entry", edition.run.id, entry, "--refuted", "--evidence", "Invoices")

    assert "names no client" in obelus(*refute, "--value", "EUR 19.25", status=2).err
    assert "real value" in obelus(*refute, "--client", "Newcomer", status=2).err
    assert "no client 'Newcomer'" in obelus("facts", "Newcomer", status=2).err
    assert "not allowed with" in obelus(*refute, "--confirmed", status=2).err
    obelus(*refute, "--value", "EUR 19.25", "--client", "Newcomer")

    assert [fact["text"] for fact in obelus("facts", "Newcomer", "--json").json] == ["EUR 19.25"]
