import asyncio
from dataclasses import replace

import anthropic
import pytest
from pydantic import BaseModel

from providers.simulator.anthropic_wire import AnthropicWire
from providers.simulator.cache import PromptCache
from providers.types import Model
from tests.providers.calling import GPT, HAIKU, LONG, SONNET, ask, call_in_turn

FIRST = ask(shared=(LONG,), cache=True)
both_vendors = pytest.mark.parametrize("model", [SONNET, GPT], ids=str)


class Verdict(BaseModel):
    go: bool


def body(*texts):
    """A request to Anthropic whose last block is its only breakpoint."""
    blocks = [{"type": "text", "text": text} for text in texts]
    blocks[-1]["cache_control"] = {"type": "ephemeral"}
    return {"model": SONNET.name, "max_tokens": 50, "messages": [{"role": "user", "content": blocks}]}


@both_vendors
@pytest.mark.parametrize("turns", [1, 19, 20, 45])
def test_a_longer_transcript_reads_the_earlier_entry_and_writes_only_the_rest(server, model, turns):
    first = replace(FIRST, model=model)
    later = replace(first, shared=(LONG, *["Turn."] * turns), own="Argue again.")
    before, after = (reply.usage for reply in call_in_turn(server, first, later))
    assert after.cache_read_tokens == before.cache_write_tokens > 0
    assert (after.cache_write_tokens, after.input_tokens) == (2 * turns, 3)


@both_vendors
def test_a_one_off_prompt_pays_for_no_write(server, model):
    [reply] = call_in_turn(server, replace(FIRST, model=model, cache=False))
    assert reply.usage.input_tokens == reply.usage.prompt_tokens > 1024


@pytest.mark.parametrize(
    "change",
    [{"system": "You are a critic."}, {"schema": Verdict}, {"model": HAIKU}, {"shared": (LONG + "!",)}],
)
def test_any_change_to_the_prefix_misses(server, change):
    _, second = call_in_turn(server, FIRST, replace(FIRST, **change))
    assert second.usage.cache_read_tokens == 0
    assert second.usage.cache_write_tokens > 0


@pytest.mark.parametrize(
    ("name", "minimum"), [(SONNET.name, 512), ("claude-opus-4-8", 1024), ("claude-haiku-4-5", 4096)]
)
def test_a_prefix_below_the_minimum_is_not_cached(server, name, minimum):
    short, enough = (
        ask(Model("anthropic", name), system="", shared=("abc " * tokens,), cache=True)
        for tokens in (minimum - 1, minimum)
    )
    assert [reply.usage.cache_write_tokens for reply in call_in_turn(server, short, enough)] == [0, minimum]


def test_requests_sent_together_all_miss(server):
    server.pace = 0.5

    async def together():
        async with anthropic.AsyncAnthropic(base_url=server.url, api_key="any") as client:
            return await asyncio.gather(*(client.messages.create(**body(LONG)) for _ in range(3)))

    assert [message.usage.cache_read_input_tokens for message in asyncio.run(together())] == [0, 0, 0]


def test_a_breakpoint_looks_back_twenty_blocks_and_thinking_is_part_of_the_prefix():
    cache = PromptCache()
    cache.store(cache.look_up(AnthropicWire(body(LONG)).read()))

    def reads(request):
        return cache.look_up(AnthropicWire(request).read()).usage.cache_read_tokens > 0

    assert reads(body(LONG, *["Turn."] * 19))
    assert not reads(body(LONG, *["Turn."] * 20))
    assert not reads(body(LONG) | {"thinking": {"type": "between_tools"}})
    assert not reads(body(LONG) | {"output_config": {"effort": "low"}})


def test_an_entry_lives_five_minutes_from_its_last_use():
    now = 0
    cache, call = PromptCache(lambda: now), AnthropicWire(body(LONG)).read()
    hits = []
    for now in (0, 299, 598, 899):  # noqa: B007 - the cache's clock reads it
        lookup = cache.look_up(call)
        cache.store(lookup)
        hits.append(lookup.usage.cache_read_tokens > 0)
    assert hits == [False, True, True, False]
