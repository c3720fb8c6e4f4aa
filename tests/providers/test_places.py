"""Who gets a key's next place."""

import asyncio
from collections import Counter

import pytest

from providers.access import OPERATOR
from providers.places import Places
from providers.throttle import Throttle
from providers.types import ProviderError
from tests.providers.calling import REAL, ask, env_for, send, with_gateway
from tests.providers.test_gateway import until


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


class Callers:
    def __init__(self, most):
        self.places, self.inside, self.tasks = Places(most), [], {}
        self.throttle = Throttle()

    async def arrive(self, *names):
        """A name's first letter is its agency."""
        self.tasks |= {name: asyncio.create_task(self._call(name)) for name in names}
        await settle()

    async def leave(self, *names):
        for name in names:
            self.tasks[name].cancel()
        await settle()

    async def _call(self, name):
        async with self.places.one_for(name[0], self.throttle, Counter()):
            self.inside.append(name)
            try:
                await asyncio.Event().wait()
            finally:
                self.inside.remove(name)


def test_a_free_place_goes_to_the_agency_that_holds_the_fewest():
    async def scenario():
        callers = Callers(4)
        await callers.arrive(*(f"a{number}" for number in range(100)), "b0", "b1", "b2")
        await callers.leave("a0", "a1")
        assert callers.inside == ["a2", "a3", "b0", "b1"]
        await callers.leave("a2")
        assert callers.inside == ["a3", "b0", "b1", "a4"]

    asyncio.run(scenario())


def test_no_place_is_lost_to_a_caller_who_gives_up_before_or_as_it_gets_one():
    async def scenario():
        callers = Callers(1)
        await callers.arrive("a0", "a1", "a2", "a3")
        await callers.leave("a1")
        callers.tasks["a0"].cancel()
        await asyncio.sleep(0)  # a2 has the place, and has not yet woken
        await callers.leave("a2")
        assert callers.inside == ["a3"]

    asyncio.run(scenario())


def test_one_agencys_backlog_does_not_hold_up_anothers_call(server):
    hold = server.hold("large.0")

    async def scenario(gateway):
        async def call(agency, number):
            async with gateway.slot(ask(step=f"strategy/{agency}.{number}"), REAL, OPERATOR, agency) as go:
                await go(lambda text: None)

        await send(gateway, ask())
        calls = asyncio.gather(*(call("large", number) for number in range(20)), call("small", 0))
        await until(lambda: "small.0" in server.steps_called)
        hold.release()
        await calls

    with_gateway(env_for(server.url, OBELUS_CONCURRENCY="2"), scenario)
    assert server.steps_called.index("small.0") == 3


def test_after_a_rate_limit_one_call_tries_the_vendor_before_the_rest(server):
    server.fail("limited", "rate_limit")

    async def scenario(gateway):
        with pytest.raises(ProviderError):
            await send(gateway, ask(step="strategy/limited"))
        may_send, admitted, hold = asyncio.Event(), [], server.hold("seat.*")

        async def call(number):
            async with gateway.slot(ask(step=f"strategy/seat.{number}"), REAL) as go:
                admitted.append(number)
                await may_send.wait()
                await go(lambda text: None)

        calls = asyncio.gather(*map(call, range(6)))
        await settle()
        assert admitted == [0]
        may_send.set()
        await until(lambda: len(admitted) == 6)  # though none has finished
        hold.release()
        await calls

    with_gateway(env_for(server.url), scenario)
