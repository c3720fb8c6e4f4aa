"""Two people at once, each on a connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection

from accounts.errors import Refused
from accounts.inbox.messages import messages_for
from departments.actions import rerun_department
from departments.models import Clearance
from reviews.approvals import approve
from reviews.correcting.actions import correct_passage
from reviews.models import Judgement
from reviews.queue.actions import decide, sign_off
from tests.cast import drive
from tests.debates.councils import fault
from tests.departments.campaigns import MATTRESS
from tests.departments.packages import CLEARANCE
from tests.reviews.deliverables import Work


def losers(agency, act):
    """Why each of two admins failed, given `act(actor, 0 or 1)`."""
    admins, together = (agency.founder, agency.owner), Barrier(2, timeout=30)

    def attempt(number):
        try:
            with admins[number].tenant():
                together.wait()
                act(admins[number], number)
        except (Refused, IntegrityError) as error:
            return str(error)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return list(filter(None, pool.map(attempt, range(2))))


def test_one_decision_one_edit_and_one_approval_win(agency, simulator):
    fault(simulator, "proven", "FIX")
    work = Work.council(agency)
    item, key = work.items(kind="reject")[0], work.passages[-1].key

    [late] = losers(agency, lambda by, n: decide(by, item.pk, outcome=("uphold", "overrule")[n], reason="So"))
    assert "already been decided" in late
    version = work.version
    [late] = losers(agency, lambda by, _: approve(by, work.id, version))
    assert "already approved" in late
    [late] = losers(agency, lambda by, n: correct_passage(by, work.id, key, text="No" + "!" * n, revision=1))
    assert "the latest is 2" in late

    row = {"run_id": work.id, "item": "past-the-lock", "outcome": "upheld", "reason": "So"}
    [late] = losers(agency, lambda by, _: Judgement.objects.create(author_id=by.user_id, **row))
    assert "judgement_once" in late


@pytest.fixture
def campaign(agency):
    return Work(agency, agency.run(MATTRESS, mode="campaign").run.id)


def test_a_campaign_from_its_notice_through_a_race_to_a_rerun(agency, campaign):
    with agency.owner.tenant():
        assert "to sign off" in messages_for(agency.owner).get().subject
    claim = campaign.items(kind="claim")[0]
    [late] = losers(agency, lambda by, _: sign_off(by, claim.pk, **CLEARANCE))
    with agency.owner.tenant():
        assert ("already been decided" in late, Clearance.objects.count()) == (True, 1)

    for agent, text in {"copy": "Lie down and see.", "drafter": "Ask us anything."}.items():
        passage = next(p for p in campaign.passages[::-1] if p.anchor == agent and p.public)
        campaign.correct(passage, text)
    run = campaign.do(agency.planner, rerun_department, "comms")
    assert campaign.items(state="all") == []
    drive(run)
    assert "Lie down and see." in campaign.markdown
    assert campaign.items(kind="approval") or campaign.items(kind="condition")
