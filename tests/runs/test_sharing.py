"""Many agencies' runs on one worker."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import transaction
from django.db.models.functions import Now

from accounts import prepared
from accounts.tenancy import call_as_tenant
from providers.types import Model, Request
from runs import leases
from runs.actions import stop_run
from runs.bridge import in_database
from runs.drafts import Drafts
from runs.events import events_after
from runs.ledger import open_call
from runs.log_reading import read_log
from runs.models import Lease, Run, Step

SPEAKER = {"seat": "skeptic", "name": "Skeptic", "place": 0}


@pytest.fixture
def held(agency, rival):
    """A run of each agency, and a driver's hold on it."""
    runs = {each: each.start() for each in (agency, rival)}
    yield [leases.claim(1, run.id)[0] for run in runs.values()]
    for each, run in runs.items():
        with each.owner.tenant():
            stop_run(each.owner, run.id)


def drafted(agency, hold):
    with agency.owner.tenant():
        events = events_after(hold.run_id, 0)
    return [event["data"]["steps"]["turn"]["text"] for event in events if event["kind"] == "drafts"]


def say(drafts, *said):
    for hold, text in said:
        drafts.add(hold, "turn", SPEAKER, text, False)
    asyncio.run(drafts.flush())


def test_a_backlog_is_claimed_after_another_agencys_one_run(database):
    large, small = uuid4(), uuid4()
    with transaction.atomic():
        Lease.objects.all().delete()
        for agency_id in [large] * 100:
            Lease.objects.create(run_id=uuid4(), organisation_id=agency_id, expires_at=Now())
        under_way = leases.claim(10)
        for agency_id in [small] * 12:
            Lease.objects.create(run_id=uuid4(), organisation_id=agency_id, expires_at=Now())
        turns = [leases.claim(1)[0].organisation_id for _ in range(14)]
        transaction.set_rollback(True)
    assert len(under_way) == 10
    assert turns == [small] * 10 + [large, small] * 2


def test_a_run_that_is_ending_holds_up_no_heartbeat(held):
    ending, other = held
    Lease.objects.filter(pk__in=[ending.run_id, other.run_id]).update(expires_at=Now())

    with ThreadPoolExecutor(1) as driver, transaction.atomic():
        Lease.objects.filter(pk=ending.run_id).delete()
        assert other.fence in driver.submit(asyncio.run, in_database(lambda: leases.renew(held))).result(30)
    assert not leases.unattended().filter(pk=other.run_id).exists()


def test_one_batch_gives_each_agency_its_own_drafts(agency, rival, held):
    ours, theirs = held
    say(Drafts(), (ours, "Our "), (theirs, "Their plan"), (ours, "plan"))
    assert (drafted(agency, ours), drafted(rival, theirs)) == (["Our plan"], ["Their plan"])
    assert drafted(agency, theirs) == []


def test_the_drafts_of_a_driver_that_lost_its_lease_are_dropped(agency, rival, held):
    ours, theirs = held
    say(Drafts(), (replace(ours, fence=uuid4()), "Too late"), (theirs, "In time"))
    assert (drafted(agency, ours), drafted(rival, theirs)) == ([], ["In time"])


def test_a_locked_run_holds_up_no_other_and_loses_no_text(agency, rival, held):
    (ours, theirs), drafts = held, Drafts()
    with leases.fenced(ours):
        say(drafts, (ours, "First, "), (theirs, "Meanwhile"))
    assert (drafted(agency, ours), drafted(rival, theirs)) == ([], ["Meanwhile"])
    say(drafts, (ours, "second"))
    assert drafted(agency, ours) == ["First, second"]


def test_a_statement_that_is_planned_once_obeys_each_tenant(agency, rival, held):
    def seen():
        return [run.id for run in prepared.select(Run, "")]

    for _ in range(8):  # PostgreSQL settles on one plan after five
        for each, hold in zip((agency, rival), held, strict=True):
            with each.owner.tenant():
                assert seen() == [hold.run_id]
        assert seen() == []


def test_one_read_gives_each_viewer_what_their_own_tenant_may_see(agency, rival, held):
    ours, theirs = held
    say(Drafts(), (ours, "Our plan"), (theirs, "Their plan"))
    limited = replace(agency.viewer, only_clients=frozenset([uuid4()]))
    asked = [(agency.viewer, ours), (agency.viewer, theirs), (limited, ours), (rival.viewer, theirs)]

    async def together():
        return await asyncio.gather(*(read_log(actor, None, hold.run_id, 1) for actor, hold in asked))

    pages = asyncio.run(together())
    said = [[event["data"]["steps"]["turn"]["text"] for event in page.events] for page in pages]
    assert said == [["Our plan"], [], [], ["Their plan"]]
    assert [page.status for page in pages] == ["queued", None, None, "queued"]


def test_a_write_in_one_trip_needs_its_agency_and_its_fence_and_leaves_no_tenant_behind(agency, held):
    ours, theirs = held

    def finishes(organisation_id, fence):
        step = (ours.run_id, fence, "today", "hash", "null", None, None)
        return call_as_tenant(organisation_id, "runs_finish_step", *step)

    assert not finishes(theirs.organisation_id, ours.fence)
    assert not finishes(ours.organisation_id, theirs.fence)
    assert finishes(ours.organisation_id, ours.fence)
    assert not Step.objects.exists()
    with agency.owner.tenant():
        assert Step.objects.filter(run=ours.run_id).count() == 1
    request = Request(Model("local", "any"), "judged/turn", "", (), "Go on.", 100)
    with pytest.raises(leases.LeaseLost):
        open_call(replace(ours, fence=uuid4()), "turn", request, "never sent")
