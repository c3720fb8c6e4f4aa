import asyncio
import re
from dataclasses import replace
from decimal import Decimal

from channels.testing import WebsocketCommunicator
from django.db import connection
from django.db.transaction import atomic
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from dashboard.models import Digest
from dashboard.views.pages import RUNS_PER_PAGE
from reviews.models import Indexed
from runs.actions import resume_run, stop_run
from runs.bridge import in_database
from runs.models import Run
from runs.spending.models import Tally
from tests.api.calling import Api
from tests.walk.test_live import HOST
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


def test_the_socket_draws_a_burst_once_and_only_for_those_who_may_see_it(agency):
    from config.asgi import application

    with agency.owner.tenant():
        Member.objects.filter(pk=agency.viewer.member_id).update(only_clients=[agency.other_client.id])
    run = agency.start(title="Bikes", client=agency.client)
    cookies = [visitor(actor).cookies["sessionid"].value for actor in (agency.planner, agency.viewer)]

    def stop_it_thrice():
        for action in (stop_run, resume_run, stop_run, resume_run, stop_run):
            with agency.owner.tenant():
                action(replace(agency.owner, door="cli"), run.id)

    async def heard():
        headers = ([*HOST, (b"cookie", f"sessionid={cookie}".encode())] for cookie in cookies)
        sockets = [WebsocketCommunicator(application, "/dashboard/", each) for each in headers]
        for socket in sockets:
            await socket.connect(timeout=30)
            await socket.receive_from(timeout=30)
        await in_database(atomic(stop_it_thrice))
        messages = [[await socket.receive_json_from(timeout=30) for _ in range(2)] for socket in sockets]
        for socket in sockets:
            await socket.disconnect()
        return [[html for message in each for html in message["regions"]] for each in messages]

    planners, limited = asyncio.run(heard())
    assert ["Stopped" in html for html in planners if 'id="overview"' in html] == [True]
    assert limited == []  # only heartbeats
