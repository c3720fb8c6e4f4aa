import re
from decimal import Decimal

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from dashboard.models import Digest
from dashboard.views.pages import RUNS_PER_PAGE
from reviews.models import Indexed
from runs.actions import stop_run
from runs.models import Run
from runs.spending.models import Tally
from tests.api.calling import Api
from tests.web.visiting import text_of, visitor, words


def region(actor, name):
    html = visitor(actor).get("/").text
    return text_of(re.search(rf'<(\w+) id="{name}".*?</\1>', html, re.DOTALL)[0])


def test_a_finished_run_is_digested_at_once_and_follows_what_people_do(agency):
    edition = agency.run(title="Bikes", client=agency.client)
    run, api = edition.run, Api(agency.owner)
    with agency.owner.tenant():
        assert Indexed.objects.get().seq == run.last_seq  # so the queue's first reader has nothing to pay
        doubt = Digest.objects.get().doubts[0]
    assert f"{doubt['statement']} {edition.sheet.figures[doubt['ref']].text}" in region(
        agency.viewer, "doubts"
    )
    assert "Bikes Strategy · Douro Wheels Approval" in region(agency.owner, "to-review")
    assert "to review" not in words(visitor(agency.planner).get("/"))

    api.post(
        f"runs/{run.id}/entries/{doubt['ref']}/findings/", {"outcome": "confirmed", "evidence": "A test"}, 201
    )
    api.post(f"runs/{run.id}/approval/", {"version": api.get(f"runs/{run.id}/approval/")["version"]}, 201)
    assert doubt["statement"] not in region(agency.viewer, "doubts")
    assert "Nothing waits" in region(agency.owner, "to-review")

    assert "$0.00 of $500 Besides $0." in region(agency.owner, "totals")
    with agency.owner.tenant():
        Tally.objects.update(simulated=False, counted_usd=Decimal(450) / Tally.objects.count())
        Member.objects.filter(pk=agency.viewer.member_id).update(only_clients=[agency.other_client.id])
    assert "$450.00 of $500, near the limit" in region(agency.owner, "totals")
    assert "Bikes" not in words(visitor(agency.viewer).get("/"))


def test_more_runs_cost_no_more_queries_and_the_list_is_paged_and_filtered(agency):
    owner = visitor(agency.owner)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for page in ("/", "/runs/", "/search/?q=porto"):
                owner.get(page)
        return len(made)

    def listed(query):
        return re.findall(r'class="name"[^>]*>([^<]+)', owner.get(f"/runs/?{query}").text)

    first = agency.start(title="The first", client=agency.other_client)
    agency.start("Should cities ban cars?", mode="panel", title="Cars")
    with agency.owner.tenant():
        stop_run(agency.owner, first.id)
    with_two = queries()
    for _ in range(RUNS_PER_PAGE - 1):
        agency.start(client=agency.client)
    assert queries() == with_two
    assert f"In progress {RUNS_PER_PAGE}" in region(agency.owner, "totals")
    for query in ("page=2", "status=stopped", "title=FIRST", f"client={agency.other_client.id}"):
        assert listed(query) == ["The first"]
    assert listed("format=panel&status=active") == ["Cars"]
    assert listed("mine=on") == []
    assert "Select a valid choice" in words(owner.get("/runs/?status=lost"), 400)
    with agency.owner.tenant():  # or a later test's workers would drive them all
        for run in Run.objects.filter(status="queued"):
            stop_run(agency.owner, run.id)
