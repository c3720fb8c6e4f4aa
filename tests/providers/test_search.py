"""Web search through the gateway and the real SDKs, against the simulator."""

import re
from dataclasses import replace
from decimal import Decimal

import anthropic
import openai
import pytest
from pydantic import BaseModel

from providers.anthropic_search import MOST_PAUSES
from providers.prices import cost_usd
from providers.traits import can_search, catalogue
from providers.types import Model, Source, Usage
from tests.providers.calling import (
    GEMINI,
    GPT,
    LOCAL,
    LONG,
    OPUS,
    SONNET,
    TEXT,
    ask,
    call,
    call_in_turn,
    failure,
)

both_sdks = pytest.mark.parametrize("model", [SONNET, GPT], ids=str)

RENTS = Source("https://example.com/rents", "Rents in Porto", "Rents rose by 9% last year.")
WAGES = Source("http://example.org/wages?year=2026#all", "Wages", "Wages did not keep up.")


def research(model=SONNET, searches=3, **changes):
    return ask(model, searches=searches, **changes)


def total_usage(server):
    return sum((request.usage for request in server.requests), Usage())


@both_sdks
def test_a_search_is_cited_counted_and_priced(server, model):
    reply = call(server, research(model))
    assert (reply.text, reply.stop, reply.simulated) == (TEXT, "end", True)
    assert [source.url.split("/")[2] for source in reply.sources] == ["example.com", "example.org"]
    assert reply.usage == server.requests[0].usage
    assert reply.usage.searches == 1
    assert cost_usd(model, reply.usage) - cost_usd(model, replace(reply.usage, searches=0)) == Decimal("0.01")


def test_each_vendor_is_told_the_limit(server):
    call_in_turn(server, research(SONNET, 2), research(GPT, 4))
    claude, gpt = (request.body for request in server.requests)
    assert [tool["max_uses"] for tool in claude["tools"]] == [2]
    assert (gpt["max_tool_calls"], gpt["store"]) == (4, False)


@both_sdks
def test_a_plain_call_has_no_tool_and_no_sources(server, model):
    reply = call(server, ask(model))
    assert (reply.sources, reply.usage.searches) == ((), 0)
    assert "tools" not in server.requests[0].body


def test_invented_results_follow_the_subject_and_say_what_they_are(server):
    topics = ("A four-day week", "A four-day week", "Rent controls")
    asked = [research(shared=(f"Read this.\n<topic>\n{topic}\n</topic>",)) for topic in topics]
    first, again, other = (reply.sources for reply in call_in_turn(server, *asked))
    assert first == again
    assert not {source.url for source in first} & {source.url for source in other}
    for source in first:
        assert all("four-day week" in text for text in (source.title, source.excerpt))
        assert all("simulated" in text.lower() for text in (source.url, source.title, source.excerpt))
    assert re.search(r"\d+%", first[0].excerpt)


def test_each_passage_is_a_source_once_in_order_of_citation(server):
    second_passage = replace(RENTS, excerpt="They fell in Braga.")
    server.find("turn", [WAGES, RENTS, replace(WAGES, title="Another title"), second_passage])
    claude, gpt = call_in_turn(server, research(SONNET), research(GPT))
    assert claude.sources == (WAGES, RENTS, second_passage)
    assert gpt.sources == (replace(WAGES, excerpt=""), replace(RENTS, excerpt=""))


@both_sdks
def test_an_address_in_the_prose_is_not_a_source(server, model):
    server.find("turn", [])
    server.rewrite("turn", lambda text: "See [the study](https://example.com/made-up).")
    reply = call(server, research(model))
    assert (reply.sources, reply.usage.searches) == ((), 1)


@both_sdks
def test_only_web_addresses_are_sources(server, model):
    unfit = ["javascript:alert(1)", "data:text/html,x", "//example.com", "https://", "http://[oops", ""]
    unfit += [" https://example.com", "ht\ntps://example.com", "https://example.com/\0"]
    server.find("turn", [*(replace(RENTS, url=url) for url in unfit), WAGES])
    assert [source.url for source in call(server, research(model)).sources] == [WAGES.url]


@both_sdks
def test_a_searching_call_reads_the_cache_that_another_wrote(server, model):
    request = research(model, shared=(LONG,), cache=True)
    first, second = call_in_turn(server, request, replace(request, own="Disagree."))
    assert second.usage.cache_read_tokens == first.usage.cache_write_tokens > 0


@both_sdks
@pytest.mark.parametrize(("fault", "stop"), [("truncate", "truncated"), ("refuse", "refused")])
def test_an_unfinished_reply_says_so(server, model, fault, stop):
    server.fail("turn", fault)
    reply = call(server, research(model))
    assert (reply.stop, reply.usage) == (stop, server.requests[0].usage)


@both_sdks
@pytest.mark.parametrize(("fault", "kind"), [("cut", "cut"), ("overloaded_mid_stream", "overloaded")])
def test_a_broken_stream_still_owes_for_its_search(server, model, fault, kind):
    server.fail("turn", fault)
    error = failure(server, research(model))
    assert (error.kind, error.usage.searches, error.usage.estimated) == (kind, 1, True)


@both_sdks
def test_a_failed_search_is_not_taken_for_finding_nothing(server, model):
    server.fail("turn", "search_error")
    error = failure(server, research(model))
    assert (error.kind, error.retryable) == ("search_failed", True)
    assert "could not search the web" in str(error)
    assert error.usage == server.requests[0].usage
    assert error.usage.searches == 0


def test_a_failed_search_after_one_that_worked_leaves_the_reply_standing(server):
    server.find("turn", [RENTS])
    server.fail("turn", "pause", times=1)
    server.fail("turn", "search_error")
    reply = call(server, research())
    assert (reply.text, reply.sources, reply.usage.searches) == (TEXT, (RENTS,), 1)


@pytest.mark.parametrize("model", [SONNET, OPUS], ids=str)  # Opus has thoughts to send back too
def test_a_paused_turn_is_continued_with_the_searches_that_are_left(server, model):
    server.find("turn", [RENTS])
    server.fail("turn", "pause", times=2)
    reply = call(server, research(model, searches=3))
    assert (reply.text, reply.stop, reply.sources) == (TEXT, "end", (RENTS,))
    assert [request.body["tools"][0]["max_uses"] for request in server.requests] == [3, 2, 1]
    assert reply.usage == total_usage(server)


def test_pauses_buy_no_more_searches_than_were_allowed(server):
    server.fail("turn", "pause")
    reply = call(server, research(searches=2))
    assert (reply.text, reply.usage.searches, len(reply.sources)) == (TEXT, 2, 2)


def test_a_turn_that_keeps_pausing_is_given_up(server):
    server.fail("turn", "pause")
    reply = call(server, research(searches=50))
    assert (reply.stop, len(server.requests)) == ("truncated", MOST_PAUSES + 1)
    assert reply.usage == total_usage(server)


def test_what_came_before_a_pause_is_owed_when_the_continuation_is_refused(server):
    server.fail("turn", "pause", times=1)
    server.fail("turn", "overloaded")
    error = failure(server, research())
    assert (error.kind, error.usage) == ("overloaded", server.requests[0].usage)
    assert error.usage.searches == 1


@pytest.mark.parametrize("vendor", ["anthropic", "openai"])
def test_every_default_claude_and_gpt_can_search_at_a_known_price(vendor):
    for name in catalogue()["roles"][vendor].values():
        assert can_search(Model(vendor, name))
        assert cost_usd(Model(vendor, name), Usage(searches=1)) > 0


@pytest.mark.parametrize(
    "model",
    [GEMINI, LOCAL, Model("openai", "smol"), Model("local", GPT.name), Model("openai", GEMINI.name)],
    ids=str,
)
def test_a_model_that_cannot_search_is_not_called(server, model):
    assert not can_search(model)
    error = failure(server, research(model))
    assert (error.kind, error.fatal, error.usage) == ("cannot_search", True, Usage())
    assert "Turn research off" in str(error)
    assert server.requests == []


def test_a_request_cannot_search_and_have_a_schema():
    with pytest.raises(ValueError, match="without one"):
        research(schema=BaseModel)


def test_anthropics_own_reader_makes_the_same_of_a_simulated_stream_as_of_a_whole_reply(server):
    server.find("*", [RENTS])
    asked = {
        "model": OPUS.name,
        "max_tokens": 100,
        "messages": [{"role": "user", "content": "Rents"}],
        "tools": [{"type": "web_search_20250305", "name": "web_search"}],
    }
    with anthropic.Anthropic(base_url=server.url, api_key="any", _strict_response_validation=True) as client:
        with client.messages.stream(**asked) as stream:
            streamed = stream.get_final_message()
        whole = client.messages.create(**asked)
    for message in (streamed, whole):
        _, use, result, text = message.content
        assert (use.input, result.tool_use_id) == ({"query": "Rents"}, use.id)
        assert (text.text, text.citations[0].cited_text) == (TEXT, RENTS.excerpt)
        assert message.usage.server_tool_use.web_search_requests == 1


def test_openais_own_reader_makes_the_same_of_a_simulated_stream_as_of_a_whole_reply(server):
    server.find("*", [RENTS])
    asked = {"model": GPT.name, "input": "Rents", "tools": [{"type": "web_search"}]}
    with openai.OpenAI(
        base_url=f"{server.url}/v1", api_key="any", _strict_response_validation=True
    ) as client:
        with client.responses.stream(**asked) as stream:
            streamed = stream.get_final_response()
        whole = client.responses.create(**asked)
    for response in (streamed, whole):
        search, message = response.output
        assert (search.action.queries, response.output_text) == (["Rents"], TEXT)
        assert message.content[0].annotations[0].url == RENTS.url
        assert response.tool_usage.web_search.num_requests == 1
