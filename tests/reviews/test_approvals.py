from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.errors import Forbidden, Refused
from accounts.inbox.messages import messages_for
from accounts.models import Member
from departments.actions import clear_claim, decide_point, rerun_department, withdraw_clearance
from reviews.approvals import approval_in_force, approve, obstacle_to_approval, version_of
from reviews.queue.actions import decide
from runs.models import Run
from tests.departments.packages import CLEARANCE
from tests.reviews.deliverables import Work
from tests.web.visiting import address, visitor, words


def test_any_change_ends_an_approval_and_undoing_it_revives_none(held, monkeypatch):
    planner, owner, today = held.agency.planner, held.agency.owner, timezone.localdate()
    for point in ("R1", "R2", "R3"):
        held.do(owner, decide_point, point, reason="Done")
    first = next(passage for passage in held.passages if len(passage.text) > 40 and not passage.public)

    def judge():
        with owner.tenant():
            decide(owner, held.items(kind="reject")[0].pk, outcome="uphold", reason="Right")

    versions = [held.approve().version]
    for change in (
        lambda: (held.correct(first, "Something else."), held.correct(first, first.text)),
        lambda: held.do(planner, clear_claim, "K1", **CLEARANCE),
        lambda: held.do(planner, withdraw_clearance, "K1", reason="It lapsed"),
        judge,
        lambda: held.do(planner, clear_claim, "K1", **CLEARANCE, expires_on=today),
        lambda: monkeypatch.setattr(timezone, "localdate", lambda: today + timedelta(days=1)),
        lambda: held.do(planner, rerun_department, "comms"),
    ):
        change()
        versions.append(held.version)
    assert (len(set(versions)), held.is_approved) == (len(versions), False)


def test_on_the_web(to_fix):
    agency, page = to_fix.agency, address(to_fix, "revisions/")
    admin, version = visitor(agency.owner), to_fix.version
    assert f'name="version" value="{version}"' in admin.get(page).text
    assert "Approve this" not in words(visitor(agency.planner).get(page))
    assert visitor(agency.planner).post(address(to_fix, "approval/"), {"version": version}).status_code == 403
    approved = admin.post(address(to_fix, "approval/"), {"version": version}, follow=True)
    assert "Approved for publication by" in words(approved)

    to_fix.correct(to_fix.passages[-1], "Ask the client.")
    stale = words(admin.post(address(to_fix, "approval/"), {"version": version}), 400)
    assert all(text in stale for text in ("Not approved", "has changed since you read it", "Ended:"))
    with agency.owner.tenant():
        assert messages_for(agency.planner)[0].subject.startswith("Approved for publication")
        assert messages_for(agency.owner)[0].subject.startswith("Corrected since its approval")


def test_neither_a_what_if_nor_a_partial_run(to_fix):
    to_fix.approve()
    with to_fix.agency.owner.tenant():
        what_if = to_fix.agency.edition(to_fix.id).what_if({"budget": "EUR 280k"})
        assert (approval_in_force(what_if), "what-if" in obstacle_to_approval(what_if)) == (None, True)
        with pytest.raises(Refused, match="what-if"):
            approve(to_fix.agency.owner, to_fix.id, version_of(what_if))
        Run.objects.filter(pk=to_fix.id).update(status="partial", concluded=False)
    with pytest.raises(Refused, match="This run is partial"):
        to_fix.approve()


def test_nobody_approves_their_own_work_while_another_can(to_fix):
    agency = to_fix.agency
    starter, editor = replace(agency.planner, role="admin"), agency.owner

    def give(actor, **fields):
        with agency.owner.tenant():
            Member.objects.filter(pk=actor.member_id).update(**fields)

    give(starter, role="admin")
    to_fix.correct(to_fix.passages[-1], "Ask the client.", by=editor)
    for actor, did in ((starter, "started"), (editor, "edited")):
        with pytest.raises(Forbidden, match=f"You {did} this work"):
            to_fix.approve(actor)

    give(agency.founder, role="admin", only_clients=[agency.other_client.id])  # the one with clean hands
    with pytest.raises(Forbidden, match="You edited"):
        to_fix.approve(editor)
    to_fix.approve(starter)

    give(starter, role="member")
    to_fix.correct(to_fix.passages[-1], "Ask again.", by=editor)
    to_fix.approve(editor)  # now the sole owner
    assert to_fix.is_approved


def test_on_the_command_line(agency, obelus):
    work = Work.council(agency)
    assert "not the present version" in obelus("approve", work.id, "--only", "abc", status=2).err
    assert work.version in obelus("approve", work.id).out
    assert work.is_approved
    assert "already approved" in obelus("approve", work.id, status=2).err
