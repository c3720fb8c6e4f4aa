def test_the_document_is_printed_at_the_new_values_and_the_run_is_untouched(obelus, edition):
    before = obelus("export", edition.run.id, "--as", "json").json

    document = obelus("whatif", edition.run.id, "budget=EUR 280k").out

    assert "EUR 280,000= instead of EUR 350k" in document
    assert obelus("export", edition.run.id, "--as", "json").json == before


def test_a_scenario_is_saved_reopened_and_built_on(obelus, edition):
    saved = obelus("whatif", edition.run.id, "--save", "Lean", "a1=7", "--json", "budget=280000").json

    assert saved["result"]["media_plan"]["budget"] == 280_000
    assert obelus("whatif", edition.run.id, "--scenario", "Lean", "--json").json == saved
    built_on = obelus("whatif", edition.run.id, "--scenario", "Lean", "budget=EUR 1M", "--json").json
    assert sorted(built_on["what_if"]["values"].values()) == [7, 1_000_000]


def test_a_change_that_cannot_be_made_says_why(obelus, edition):
    for arguments, cause in [
        ([], "Say what to change"),
        (["A1"], "'A1' is not a change"),
        (["A1=1", "A1=2"], "given twice"),
        (["A1=1", "a1=2"], "given twice"),
        (["A999=1"], "no entry A999"),
        (["budget=lots"], "'lots' is no value"),
        (["A1=1", "--save", " "], "needs a name"),
        (["--scenario", "Lean"], "no scenario 'Lean'"),
    ]:
        output = obelus("whatif", edition.run.id, *arguments, status=2)
        assert (output.out, cause in output.err) == ("", True), output.err


def test_a_rivals_run_does_not_exist(obelus, rival):
    assert "There is no run" in obelus("whatif", rival.start().id, "A1=1", status=2).err
