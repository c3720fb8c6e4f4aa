"""Keeping to a key's rate limit, alone and with other workers."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from providers.headers import Allowance, allowances
from providers.throttle import Report, Throttle
from providers.types import ProviderError
from tests.providers.calling import GPT, HAIKU, KEY, LONG, REAL, SONNET, ask, env_for, send, with_gateway

ONE = Counter(requests=1)


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


def told(clock, left):
    """A throttle whose vendor allows a call a second."""
    throttle = Throttle(clock)
    throttle.wait_seconds(ONE)
    throttle.read(throttle.admit(ONE), {"requests": Allowance(60, left)})
    return throttle


def calls_in(seconds, throttle, clock):
    ends_at, calls = clock.now + seconds, 0
    while clock.now < ends_at:
        if wait := throttle.wait_seconds(ONE):
            clock.now += max(wait, 0.01)
        else:
            throttle.admit(ONE)
            calls += 1
    return calls


@pytest.mark.parametrize(("others", "calls"), [(0, 39), (1, 19), (2, 13)])
def test_workers_divide_what_is_left_and_what_comes_back(clock, others, calls):
    throttle = told(clock, left=10)
    throttle.hear([Report("key", 0, {})] * others + [Report("key", 0, {}, age_seconds=30)])
    assert calls_in(30.5, throttle, clock) == calls


def test_nothing_is_reported_unless_a_limit_is_in_sight_and_the_worker_is_calling(clock):
    assert told(clock, left=40).report("key") is None
    low = told(clock, left=20)
    assert low.report("key") == Report("key", 0, {"requests": Allowance(60, 20)})
    clock.now += 3
    assert low.report("key") is None


def test_a_worker_knows_before_its_first_call_what_another_has_learnt(clock):
    new = Throttle(clock)
    new.hear([told(clock, left=0).report("key")])
    assert new.wait_seconds(ONE) == 3  # one to spare, and a turn for each


def test_a_pause_is_obeyed_by_all_and_passed_on_by_none(clock):
    refused, other = Throttle(clock), Throttle(clock)
    refused.pause(20)
    other.hear([replace(refused.report("key"), age_seconds=5)])
    assert other.wait_seconds(ONE) == 15
    assert other.report("key").pause_seconds == 0
    clock.now += 15
    other.admit(ONE)
    assert other.wait_seconds(ONE) > 0, "one call tries the vendor first"
    other.taken()
    assert other.wait_seconds(ONE) == 0


def test_a_slow_answers_headers_do_not_undo_the_calls_made_since(clock):
    throttle = Throttle(clock)
    slow = throttle.admit(ONE)
    clock.now += 1
    *_, last = [throttle.admit(ONE) for _ in range(30)]
    throttle.read(slow, {"requests": Allowance(60, 29)})
    assert throttle.wait_seconds(ONE) == 2
    throttle.read(last, {"requests": Allowance(60, 0)})
    throttle.read(slow, {"requests": Allowance(60, 60)})
    assert throttle.wait_seconds(ONE) == 2


def test_a_call_larger_than_the_allowance_waits_only_until_it_is_full(clock):
    assert told(clock, left=0).wait_seconds(Counter(requests=500)) == 60


@pytest.mark.parametrize("limit", ["-1", "0", "nan", "inf", "many", ""])
def test_a_limit_that_makes_no_sense_is_no_limit(limit):
    assert allowances({"x-ratelimit-limit-requests": limit, "x-ratelimit-remaining-requests": "0"}) == {}


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
@pytest.mark.parametrize("allowed", [{"requests": 1200}, {"tokens": 6_000_000}], ids=str)
def test_a_crowd_of_calls_keeps_to_the_vendors_headers(server, model, allowed):
    request = ask(model, shared=(LONG,) * 3)

    async def scenario(gateway):
        await send(gateway, request)
        limit = server.limit_rate(left=0.005, **allowed)
        await send(gateway, request)
        await asyncio.gather(*(send(gateway, request) for _ in range(20)))
        return limit, gateway.throttles.reports()

    limit, [report] = with_gateway(env_for(server.url), scenario)
    assert (limit.taken, limit.refused) == (21, 0)
    assert KEY not in repr(report)


def test_a_call_that_is_given_its_turn_and_never_sent_takes_nothing_from_the_allowance(server):
    """As one does each time that it asks for room under a spend limit, and finds none yet."""
    server.limit_rate(requests=6, left=1)

    async def scenario(gateway):
        await send(gateway, ask())
        async with asyncio.timeout(5):  # an empty allowance takes ten seconds to hold a call
            for _ in range(20):
                async with gateway.slot(ask(), REAL):
                    pass
        await send(gateway, ask())
        return gateway.throttles.reports()

    assert with_gateway(env_for(server.url), scenario) == []


def test_a_slow_answers_headers_are_not_charged_with_calls_that_were_never_sent(clock):
    throttle = Throttle(clock)
    slow = throttle.admit(ONE)
    for _ in range(20):
        throttle.admit(ONE)
        throttle.give_back(ONE)
    throttle.read(slow, {"requests": Allowance(60, 10)})
    assert calls_in(0.5, throttle, clock) == 9


def test_one_models_limit_holds_up_no_other_model(server):
    server.limit_rate(requests=1, left=0)

    async def scenario(gateway):
        with pytest.raises(ProviderError, match="limiting the rate"):
            await send(gateway, ask(step="strategy/limited"))
        server.script.rate_limit = None
        paused = asyncio.create_task(send(gateway, ask(step="strategy/paused")))
        await asyncio.sleep(0)
        await send(gateway, ask(HAIKU, step="strategy/small"))
        paused.cancel()

    with_gateway(env_for(server.url, OBELUS_CONCURRENCY="1"), scenario)
    assert server.steps_called == ["limited", "small"]
