"""The register learns."""

import pytest
from django.utils import timezone

from accounts.errors import Forbidden, Refused
from exports.markdown import to_markdown
from exports.run_json import run_json
from provenance.facts import add_rate, facts_for, record_finding, retire_fact
from provenance.figures import Origin


def supplied(edition):
    return [entry for entry in edition.sheet.entries.values() if entry.origin is Origin.SUPPLIED]


def test_a_refuted_entry_reaches_the_clients_next_run_as_a_supplied_figure(agency, simulator):
    first = agency.run(client=agency.client)
    ref = next(entry.ref for entry in first.sheet.entries.values() if entry.unit == "EUR")
    with agency.planner.tenant():
        record_finding(
            agency.planner, first.run.id, ref, "refuted", "EUR 19.50", "March invoices, 4,200 leads"
        )
    simulator.reset()
    simulator.rewrite(
        "section.situation", lambda reply: f"{reply}\n\nWe now know that it is {{F1|EUR 19.50}}."
    )

    second = agency.run(client=agency.client)

    [entry] = supplied(second)
    assert entry.statement.segments == first.sheet.entries[ref].statement.segments
    assert all(
        "{F1|EUR 19.50}" in r.prompt for r in simulator.requests if r.step.startswith(("ground", "round"))
    )
    document, today = to_markdown(second), timezone.localdate()
    assert "We now know that it is EUR 19.50¶F1." in document
    assert "March invoices, 4,200¶F1 leads (recorded by " in document
    assert f" on {today.day} {today:%b}" in document
    assert supplied(agency.run(client=agency.other_client)) == []
    assert supplied(agency.edition(first.run.id)) == []


def test_the_newer_word_stands_and_a_retired_fact_is_not_used(agency):
    planner, client = agency.planner, agency.client
    with planner.tenant():
        add_rate(planner, client, "Radio spot", "EUR 300", "Last year's card")
        add_rate(planner, client, "radio  spot", "EUR 320", "This year's card")
        retire_fact(planner, add_rate(planner, client, "Cinema week", "EUR 900", "A quote").pk)
        assert [fact.value for fact in facts_for(planner, client)] == [320]
    assert [entry.value for entry in supplied(agency.run(client=client))] == [320]


def test_a_finding_needs_evidence_a_real_value_and_the_right_to_write(finished, database):
    agency, edition = finished

    def record(actor, *arguments, **more):
        with actor.tenant():
            record_finding(actor, edition.run.id, *arguments, **more)

    with pytest.raises(Refused, match="source or evidence"):
        record(agency.planner, "A1", "confirmed", None, " ")
    with pytest.raises(Refused, match="give the real value"):
        record(agency.planner, "A1", "refuted", None, "A survey")
    with pytest.raises(Refused, match="belongs to them"):
        record(agency.planner, "A1", "confirmed", None, "A survey", client=agency.other_client)
    with pytest.raises(Forbidden):
        record(agency.viewer, "A1", "confirmed", None, "A survey")


def test_a_finding_stands_beside_its_entry_in_every_export(agency):
    run = agency.run(client=agency.client).run
    with agency.planner.tenant():
        with pytest.raises(Refused, match="Record it as refuted"):
            record_finding(agency.planner, run.id, "A1", "confirmed", 1, "March sales")
        record_finding(agency.planner, run.id, "A1", "refuted", 1, "Only 40 of them")
        edition = agency.edition(run.id)
        finding = run_json(edition)["assumptions"][0]["finding"]
    assert finding.startswith("Refuted: 1%¶. Only 40¶ of them (")
    assert finding in to_markdown(edition)
