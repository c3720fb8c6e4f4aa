import csv
import io

import pytest

from accounts import prepared
from accounts.agencies import client_named
from runs.formats import formats
from runs.models import Run
from runs.spending.limits import this_month
from tests.api.calling import Api
from tests.spending.spenders import SEATS, drive_together, now, put, start
from tests.web.visiting import visitor, words

FORMULA = "=1+1 <b>Ltd"


def test_usage_adds_up_by_every_door_and_keeps_simulated_apart(agency, rival, api, admin, obelus, spender):
    with agency.owner.tenant():
        client = client_named(agency.owner, FORMULA)
    drive_together(real := start(agency, client), start(agency, agency.client), start(agency))
    with agency.owner.tenant():
        Run.objects.filter(pk=real.id).update(simulated=False)
        prepared.execute("SELECT spending_count(%s)", [real.id])
    cost = float(now(agency, real).cost_usd)

    (row,) = api.get("usage/?simulated=false")["results"]
    assert (row["month"], row["client"], row["format"]) == (f"{this_month():%Y-%m}", FORMULA, "spender")
    assert (row["model"], row["calls"], row["cost_usd"]) == ("anthropic:claude-sonnet-5-5", SEATS, cost)
    assert api.get("limits/")["spent_this_month_usd"] == cost
    assert api.all_of("usage/?limit=1") == obelus("usage", "--json").json
    assert len(api.all_of("usage/?by=client&limit=1")) == 3
    by_format = api.get("usage/?by=format")["results"]
    assert [(row["simulated"], row["runs"]) for row in by_format] == [(False, 1), (True, 2)]
    assert len(api.get("usage/?client=douro wheels")["results"]) == 1
    assert api.get("usage/?until=2001-01")["results"] == Api(rival.owner).get("usage/")["results"] == []
    assert "YYYY-MM" in api.get("usage/?since=May", 400)["message"]
    assert "$0.54 simulated" in obelus("usage", "--by", "model").out

    page = words(admin.get("/settings/usage/"))
    assert (f"{FORMULA} 1 run $0.27" in page, "Douro" in page) == (True, False)
    assert "No client 1 run $0.27" in words(admin.get("/settings/usage/?cost=simulated"))
    file = admin.get("/settings/usage/csv/").content
    assert file == api.send("GET", "usage/export/").content
    clients = {line["client"] for line in csv.DictReader(io.StringIO(file.decode("utf-8-sig")))}
    assert clients == {"", f"'{FORMULA}", "Douro Wheels"}


def test_every_format_has_an_estimate_before_its_first_run(api, simulator):
    for name in formats():
        estimate = api.get(f"estimate/?format={name}")
        assert (estimate["past_runs"], estimate["vendors"]) == (0, ["anthropic", "openai"])
        assert estimate["seconds"] > 0
        assert 0 < estimate["cost_usd"] < estimate["limit_usd"]
    put(api, "models/", {"builder": "anthropic:claude-not-yet-listed"})
    assert api.get("estimate/")["cost_usd"] is None


def test_an_estimate_rests_on_the_agencys_own_runs(finished, database):
    agency, edition = finished
    estimate = Api(agency.planner).get("estimate/")
    assert (estimate["past_runs"] > 0, estimate["simulated"], estimate["vendors"]) == (True, True, [])
    assert estimate["cost_usd"] == pytest.approx(float(now(agency, edition.run).cost_usd), rel=0.5)
    assert "No vendor will see the brief." in words(visitor(agency.planner).get("/new/"))
