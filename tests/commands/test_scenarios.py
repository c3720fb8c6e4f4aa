from runs.models import Run
from tests.api.calling import Api


def test_scenarios_stand_beside_the_original_in_the_order_asked(obelus, agency, edition):
    assert "No scenarios yet" in obelus("scenarios", edition.run.id).err
    for name, budget in [("[red]Lean", "280k"), ("Rich", "1M"), ("Middling", "400k")]:
        obelus("whatif", edition.run.id, f"budget=EUR {budget}", "--save", name)

    table = obelus("scenarios", edition.run.id, "Rich", "[red]Lean").out

    header, _, budgets, *_ = (" ".join(line.split()) for line in table.splitlines())
    assert header.endswith("Rich [red]Lean")
    assert budgets == "Budget EUR 350k EUR 1,000,000= EUR 280,000="
    assert "Simulated" in table
    from_api = Api(agency.viewer).get(f"runs/{edition.run.id}/scenarios/")
    assert obelus("scenarios", edition.run.id, "--json").json == from_api
    assert "no scenario 'Poor'" in obelus("scenarios", edition.run.id, "Poor", status=2).err


def test_scenarios_of_a_model_written_example_do_not_say_that_no_model_wrote_it(obelus, agency, edition):
    obelus("whatif", edition.run.id, "budget=EUR 280k", "--save", "Lean")
    with agency.owner.tenant():
        Run.objects.filter(id=edition.run.id).update(model_written=True)

    table = obelus("scenarios", edition.run.id).out

    assert "model-written" in table
    assert "no model wrote this" not in table
