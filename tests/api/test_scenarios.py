from urllib.parse import quote

NAME = "Lean 50/50? é"


def test_a_named_what_if_is_listed_compared_and_deleted(api, edition):
    run = f"runs/{edition.run.id}/"
    saved = api.post(f"{run}whatif/", {"values": {"budget": "EUR 280k"}, "name": NAME})
    api.post(f"{run}whatif/", {"values": {"budget": 500_000}, "name": "Rich"})
    api.post(f"{run}whatif/", {"values": {"budget": 1}})

    listing = api.get(f"{run}scenarios/")

    assert [scenario["name"] for scenario in listing["results"]] == [NAME, "Rich"]
    assert listing["results"][0]["values"] == saved["what_if"]["values"]
    assert listing["comparison"]["columns"][1:] == [NAME, "Rich"]
    budgets = {"label": "Budget", "cells": ["EUR 350k", "EUR 280,000=", "EUR 500,000="]}
    assert budgets in listing["comparison"]["rows"]
    assert api.get(f"{run}scenarios/?name=Rich")["comparison"]["columns"][1:] == ["Rich"]

    api.delete(f"{run}scenarios/{quote(NAME, safe='')}/")

    assert [scenario["name"] for scenario in api.get(f"{run}scenarios/")["results"]] == ["Rich"]
    assert "It has: Rich" in api.delete(f"{run}scenarios/{quote(NAME)}/", 404)["message"]


def test_a_scenario_can_be_built_on_but_not_overwritten(api, edition):
    whatif = f"runs/{edition.run.id}/whatif/"
    saved = api.post(whatif, {"values": {"budget": 280_000, "A1": 7}, "name": "Lean"})

    built_on = api.post(whatif, {"values": {"budget": 200_000}, "scenario": "Lean"})

    assert sorted(built_on["what_if"]["values"].values()) == [7, 200_000]
    assert "already has" in api.post(whatif, {"values": {"A1": 8}, "name": "Lean"}, 400)["message"]
    assert api.post(whatif, {"values": {}, "scenario": "Lean"}) == saved
