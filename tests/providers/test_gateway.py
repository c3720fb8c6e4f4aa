import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from providers.profiles import choose_profile
from providers.types import ProviderError
from tests.providers.calling import GPT, LONG, REAL, SONNET, TEXT, ask, env_for, send, with_gateway

SIMULATED = choose_profile({}, production=False)


def siblings(model=SONNET, **changes):
    return [
        ask(model, step=f"strategy/seat.{n}", shared=(LONG,), own=f"Seat {n}.", **changes) for n in range(4)
    ]


async def until(condition):
    while not condition():  # noqa: ASYNC110 - the condition is set on the simulator's thread
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
@pytest.mark.parametrize("concurrency", ["1", "8"])
def test_a_fan_out_writes_its_prefix_once(server, model, concurrency):
    server.pace = 0.05

    async def scenario(gateway):
        return await asyncio.gather(*(send(gateway, request) for request in siblings(model, cache=True)))

    first, *rest = with_gateway(env_for(server.url, OBELUS_CONCURRENCY=concurrency), scenario)
    assert first.usage.cache_write_tokens > 1024
    assert {(reply.usage.cache_read_tokens, reply.usage.cache_write_tokens) for reply in rest} == {
        (first.usage.cache_write_tokens, 0)
    }


def test_siblings_do_not_wait_for_their_leader_to_finish(server):
    hold = server.hold("seat.0")

    async def scenario(gateway):
        leader, *rest = (asyncio.create_task(send(gateway, request)) for request in siblings(cache=True))
        await asyncio.gather(*rest)
        hold.release()
        await leader

    with_gateway(env_for(server.url), scenario)
    assert (server.steps_called[0], server.steps_finished[-1]) == ("seat.0", "seat.0")


def test_siblings_go_on_when_their_leader_fails(server):
    server.fail("seat.0")

    async def scenario(gateway):
        calls = (send(gateway, request) for request in siblings(cache=True))
        return await asyncio.gather(*calls, return_exceptions=True)

    failed, *rest = with_gateway(env_for(server.url), scenario)
    assert isinstance(failed, ProviderError)
    assert [reply.text for reply in rest] == [TEXT] * 3


def test_siblings_go_on_when_their_leader_is_cancelled(server):
    first, second, *_ = siblings(cache=True)

    async def scenario(gateway):
        leading = asyncio.Event()

        async def lead_and_never_send():
            async with gateway.slot(first, REAL):
                leading.set()
                await asyncio.Event().wait()

        leader = asyncio.create_task(lead_and_never_send())
        await leading.wait()
        follower = asyncio.create_task(send(gateway, second))
        await asyncio.sleep(0)
        leader.cancel()
        return await follower

    assert with_gateway(env_for(server.url), scenario).text == TEXT


def test_concurrency_is_limited_for_each_vendor(server):
    hold = server.hold("seat.*")

    async def scenario(gateway):
        calls = asyncio.gather(*(send(gateway, request) for request in siblings()))
        await until(lambda: len(server.steps_called) >= 2)
        await send(gateway, ask(GPT, step="strategy/audit"))
        while_held = server.steps_called
        hold.release()
        await calls
        return while_held

    assert sorted(with_gateway(env_for(server.url, OBELUS_CONCURRENCY="2"), scenario)) == [
        "audit",
        "seat.0",
        "seat.1",
    ]
    assert len(server.steps_finished) == 5


def test_one_calls_rate_limit_pauses_the_others_to_that_vendor(server):
    server.fail("limited", "rate_limit")

    async def scenario(gateway):
        server.pace = 100
        with pytest.raises(ProviderError):
            await send(gateway, ask(step="strategy/limited"))
        server.pace = 0
        paused = asyncio.create_task(send(gateway, ask(step="strategy/paused")))
        await send(gateway, ask(GPT, step="strategy/audit"))
        paused.cancel()

    with_gateway(env_for(server.url), scenario)
    assert server.steps_called == ["limited", "audit"]


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
def test_the_profile_alone_decides_between_the_built_in_simulator_and_a_vendor(server, model, monkeypatch):
    async def scenario(gateway):
        real = await send(gateway, ask(model))
        monkeypatch.setenv("HTTP_PROXY", server.url)  # nor may a proxy carry a simulated call off the machine
        return real, await send(gateway, ask(model), profile=SIMULATED)

    real, simulated = with_gateway(env_for(server.url, OBELUS_PACE="0"), scenario)
    assert (real.text, simulated.text, simulated.simulated) == (TEXT, "From the built-in simulator.", True)
    assert len(server.requests) == 1


def test_a_real_profile_without_its_key_fails_and_is_not_simulated():
    async def scenario(gateway):
        async with gateway.slot(ask(), REAL) as attempt:
            with pytest.raises(ProviderError, match="Set ANTHROPIC_API_KEY") as caught:
                await attempt(print)
        return caught.value

    assert with_gateway({}, scenario).fatal


def test_only_what_is_needed_is_imported():
    program = """
import sys
from tests.providers.calling import SONNET, ask, choose_profile, send, with_gateway
def loaded():
    heavy = {"aiohttp", "anthropic", "django", "genai_prices", "openai", "pydantic"}
    print(*sorted(heavy & set(sys.modules)))
loaded()
profile = choose_profile({}, production=False)
with_gateway({"OBELUS_PACE": "0"}, lambda gateway: send(gateway, ask(SONNET), profile=profile))
loaded()
"""
    root = Path(__file__).parents[2]
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True
    )
    assert result.stdout.split("\n") == ["", "aiohttp anthropic genai_prices pydantic", ""]
    assert result.stderr == ""
