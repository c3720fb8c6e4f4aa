def test_an_export_is_the_file_that_the_command_line_writes(api, edition, obelus):
    response = api.send("GET", f"runs/{edition.run.id}/export/md/", headers={"Accept": "text/markdown"})

    assert response.content.decode() == obelus("export", edition.run.id, "--as", "md").out
    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    assert response["Content-Disposition"] == f'attachment; filename="strategy-{edition.run.id.hex[:8]}.md"'


def test_a_scenario_is_exported_at_its_values(api, edition):
    run = f"runs/{edition.run.id}/"
    saved = api.post(f"{run}whatif/", {"values": {"budget": 280_000}, "name": "Lean"})

    assert api.get(f"{run}export/json/?scenario=Lean") == saved
    assert "no scenario 'Rich'" in api.get(f"{run}export/json/?scenario=Rich", 404)["message"]


def test_what_cannot_be_exported_says_why(api, agency):
    run = f"runs/{agency.start().id}/"

    assert "Choose from: pdf, docx" in api.get(f"{run}export/wav/", 404)["message"]
    assert "it is queued" in api.get(f"{run}export/md/", 400)["message"]
