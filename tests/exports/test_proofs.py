"""What can be read of a run that has not delivered."""

from tests.departments.campaigns import MATTRESS
from tests.web.visiting import address, visitor, words


def test_a_campaign_that_breaks_off_shows_its_internal_work_and_no_public_copy(agency, simulator):
    simulator.fail("creative.critic.*")
    edition = agency.run(MATTRESS, mode="campaign")
    assert edition.document is None
    reader = visitor(agency.planner)
    assert address(edition.run, "document/") in reader.get(address(edition.run)).text
    page = reader.get(address(edition.run, "document/"))
    assert "What was written so far is kept" in words(page)
    to_come = page.context_data["to_come"]
    assert {"copy", "art", "drafter", "design_brief", "claims"} <= set(to_come)
    assert not {"audience", "positioning", "media"} & set(to_come)


def test_a_run_that_stops_before_its_document_still_has_the_page(agency):
    run, reader = agency.start(), visitor(agency.planner)
    reader.post(address(run, "stop/"))
    assert "The run has not reached it" in words(reader.get(address(run, "document/")))
