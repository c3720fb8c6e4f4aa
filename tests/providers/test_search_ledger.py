"""A searching call as a run records it, and as a resumed run finds it."""

from dataclasses import asdict

import pytest

from providers.prices import cost_usd
from providers.types import Source, Usage
from runs import leases
from runs.calling import Caller
from runs.ledger import replies_in_hand
from tests.providers.calling import REAL, SONNET, ask, env_for, with_gateway

RENTS = Source("https://example.com/rents", "Rents in Porto", "Rents rose by 9% last year.")


@pytest.fixture
def run(agency):
    return agency.start()


@pytest.fixture
def reply_to(agency, run, server):
    """Each use is a new driver, which knows only what the ledger holds."""
    (hold,) = leases.claim(1, run.id)

    def reply(request):
        leases.renew([hold])
        with agency.planner.tenant():
            in_hand = replies_in_hand(run)

        def scenario(gateway):
            return Caller(hold, gateway, REAL, in_hand, None).reply_to("turn", request, lambda *_: None)

        return with_gateway(env_for(server.url), scenario)

    yield reply
    leases.withdraw(run)  # or another test's worker would take it up


@pytest.fixture
def rows(agency, run):
    def read():
        with agency.planner.tenant():
            return list(run.calls.all())

    return read


def test_a_paused_search_is_one_row_and_is_bought_once(server, reply_to, rows):
    server.find("turn", [RENTS])
    server.fail("turn", "pause", times=1)
    first, resumed = reply_to(ask(searches=3)), reply_to(ask(searches=3))
    (row,) = rows()
    used = sum((request.usage for request in server.requests), Usage())
    assert (row.searches, row.sources, row.cost_usd) == (2, [asdict(RENTS)], cost_usd(SONNET, used))
    assert (resumed.text, resumed.sources) == (first.text, (RENTS,))
    assert len(server.requests) == 2


def test_a_plain_reply_does_not_stand_in_for_a_researched_one(reply_to, rows):
    assert not reply_to(ask()).sources
    assert reply_to(ask(searches=1)).sources
    assert [row.searches for row in rows()] == [0, 1]


def test_a_failed_search_is_tried_again_and_both_attempts_are_paid_for(server, reply_to, rows):
    server.fail("turn", "search_error", times=1)
    assert reply_to(ask(searches=1)).sources
    assert [(row.outcome, row.searches) for row in rows()] == [("failed", 0), ("answered", 1)]
    assert all(row.cost_usd > 0 for row in rows())


def test_a_page_with_characters_that_postgresql_refuses_is_still_stored(server, reply_to, rows):
    server.find("turn", [Source(RENTS.url, "Ren\0ts", "Up \ud83d 9%")])
    reply_to(ask(searches=1))
    assert rows()[0].sources == [{"url": RENTS.url, "title": "Rents", "excerpt": "Up \ufffd 9%"}]
