import pytest

from debates.formats import debates
from debates.remarks import FLOOR_CLOSED
from runs.models import Step
from tests.cast import BRIEF, QUICK, drive
from tests.remarks.speaking import FACT, SOURCE, as_json, ask, resume, say
from tests.web.visiting import address, visitor, words

SETTLED = {"audience": "Commuters", "campaign": "Posters at metro stations, and Meta ads"}
SHORTEST = {"panel": {"depth": "quick"}}


# The other tests here all speak to a strategy.
@pytest.mark.parametrize("name", [name for name in debates() if name != "strategy"])
def test_it_hears_a_fact_at_a_pause_closes_its_floor_and_answers_a_follow_up(agency, simulator, name):
    options = {"pause": True} | (QUICK if debates()[name].seating.choosable else SHORTEST.get(name, {}))
    run = agency.run(BRIEF, options, name, settled=SETTLED).run
    assert run.invites, run.question or run.error
    say(agency, run, FACT, SOURCE)
    while (carried_on := resume(agency, run))["status"] == "waiting":
        pass
    assert carried_on["status"] == "done", carried_on["error"]
    drive(ask(agency, run).run)

    fact, follow_up = as_json(agency, run)["remarks"]
    assert fact["heard"]
    assert follow_up["answer"] in words(visitor(agency.viewer).get(address(run)))
    assert not any(fact["author"] in str(request.body) for request in simulator.requests)
    with agency.owner.tenant():
        assert Step.objects.filter(run=run, key=FLOOR_CLOSED).exists()
