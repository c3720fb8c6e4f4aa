"""The simulator as somebody with only a vendor's SDK meets it."""

import datetime
import json
from functools import reduce

import anthropic
import httpx2
import openai
import pytest
from pydantic import BaseModel, Field

from providers.simulator import Question, Simulator
from providers.simulator.generic import generic_reply
from providers.types import ProviderError
from tests.providers.calling import GEMINI, GPT, OPUS, SONNET, TEXT, ask, call

HELLO = [{"role": "user", "content": "Hello"}]
BREAKPOINT = {"type": "text", "text": "Hello", "prompt_cache_breakpoint": {"mode": "explicit"}}
MARKED = {"type": "text", "text": "Hello", "cache_control": {"type": "ephemeral"}}


class Risk(BaseModel):
    name: str = Field(min_length=12)
    odds: float = Field(gt=0, lt=1)
    weeks: int = Field(gt=3)
    due: datetime.date
    cause: "Risk | None"


class Risks(BaseModel):
    risks: list[Risk] = Field(min_length=2)


@pytest.fixture
def claude(server):
    with anthropic.Anthropic(base_url=server.url, api_key="any", max_retries=0) as client:
        yield client


@pytest.fixture
def gpt(server):
    with openai.OpenAI(base_url=server.env["OPENAI_BASE_URL"], api_key="any", max_retries=0) as client:
        yield client


def an_object(properties, required=True):
    listed = list(properties) if required else []
    return {"type": "object", "properties": properties, "required": listed, "additionalProperties": False}


def claude_schema(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def gpt_schema(schema, name="reply"):
    return {
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": name, "strict": True, "schema": schema},
        }
    }


def test_anthropics_own_helpers_read_its_replies(claude):
    whole = claude.messages.create(model=OPUS.name, max_tokens=100, messages=HELLO)
    with claude.messages.stream(model=OPUS.name, max_tokens=100, messages=HELLO) as stream:
        streamed = stream.get_final_message()
    for message in (whole, streamed):
        assert [block.type for block in message.content] == ["thinking", "text"]
        assert (message.content[1].text, message.stop_reason) == (TEXT, "end_turn")
    assert whole.usage.output_tokens == streamed.usage.output_tokens


def test_openais_own_helpers_read_its_replies(gpt):
    parsed = gpt.chat.completions.parse(model=GPT.name, messages=HELLO, response_format=Risks)
    assert len(parsed.choices[0].message.parsed.risks) == 2
    with gpt.chat.completions.stream(model=GPT.name, messages=HELLO) as stream:
        streamed = stream.get_final_completion()
    assert (streamed.choices[0].message.content, streamed.usage) == (TEXT, None)


def test_the_generic_reply_says_that_it_is_simulated():
    assert "simulated reply" in generic_reply(Question("", "Hello", "any"))


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ({"temperature": 0.5}, "temperature"),
        ({"messages": [*HELLO, {"role": "assistant", "content": "{"}]}, "Prefill"),
        ({"messages": [{"role": "user", "content": [MARKED] * 5}]}, "At most 4"),
        ({"messages": [{"role": "user", "content": " "}]}, "blank"),
        ({"tool_choice": {"type": "any"}}, "tool_choice"),
        ({"thinking": {"type": "disabled"}}, "thinking"),
        ({"model": OPUS.name, "thinking": {"type": "between_tools"}}, "thinking"),
        ({"max_tokens": 0, "stream": True}, "max_tokens=0"),
        ({"max_tokens": 0} | claude_schema(an_object({})), "max_tokens=0"),
        (claude_schema(an_object({"n": {"type": "integer", "maximum": 3}})), "maximum"),
        (claude_schema(an_object({"s": {"type": "string", "maxLength": 3}})), "maxLength"),
        (claude_schema(an_object({f"f{n}": {"type": "string"} for n in range(25)}, False)), "25 optional"),
        (claude_schema(an_object({f"f{n}": {"type": ["string", "null"]} for n in range(17)})), "17 fields"),
        (claude_schema(an_object({"anything": {}})), "must have a type"),
    ],
)
def test_it_rejects_what_anthropic_rejects(claude, extra, reason):
    with pytest.raises(anthropic.BadRequestError, match=reason):
        claude.messages.create(model=SONNET.name, max_tokens=100, messages=HELLO, extra_body=extra)


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ({"max_tokens": 5}, "max_tokens"),
        ({"temperature": 0.5}, "temperature"),
        ({"model": GEMINI.name, "store": False}, "store"),
        (gpt_schema({"type": "array"}), "at its root"),
        (gpt_schema({"type": "object"}), "additionalProperties"),
        (gpt_schema(an_object({"a": {"type": "string"}}, False)), "required"),
        (gpt_schema(an_object({"anything": {}})), "must have a type"),
        (gpt_schema(an_object({"a": {"type": "array", "uniqueItems": True}})), "uniqueItems"),
        (gpt_schema(an_object({"a": {"type": "integer", "enum": list(range(1001))}})), "1000 in enum"),
        (gpt_schema(reduce(lambda inner, _: an_object({"a": inner}), range(11), {"type": "null"})), "levels"),
        ({"model": GEMINI.name, "messages": [{"role": "user", "content": [BREAKPOINT]}]}, "breakpoint"),
        (gpt_schema(an_object({}), name="Decision[str]"), "name"),
    ],
)
def test_it_rejects_what_openai_and_gemini_reject(gpt, extra, reason):
    with pytest.raises(openai.BadRequestError) as caught:
        gpt.chat.completions.create(model=GPT.name, messages=HELLO, extra_body=extra)
    assert reason in str(caught.value.body)


@pytest.mark.parametrize("path", ["/v1/messages", "/v1/chat/completions"])
@pytest.mark.parametrize("body", ["", "[]", "{}", '{"model": 1, "max_tokens": 1, "messages": [2]}'])
def test_a_malformed_body_is_a_400(server, path, body):
    assert httpx2.post(server.url + path, content=body).status_code == 400


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("bare_numbers", "A lead costs EUR 14, so the budget buys about 25,000 of them"),
        ("wrong_ids", "A lead costs {A904|EUR 14}, so the budget buys {= B902 / A904|about 25,000} of them"),
        ("fenced", f"```json\n{TEXT}\n```"),
        ("nonsense", "Marmalade"),
    ],
)
def test_it_misbehaves_as_models_do(server, kind, expected):
    server.fail("t*", kind)
    assert expected in call(server, ask()).text


def test_bare_numbers_leave_json_whole(server):
    server.rewrite("turn", lambda text: json.dumps({"row": {"cell": "a|b"}, "note": "{A1|3%}"}))
    server.fail("turn", "bare_numbers")
    assert json.loads(call(server, ask()).text) == {"row": {"cell": "a|b"}, "note": "3%"}


def test_faults_are_met_in_order_and_run_out(server):
    server.fail("other")
    server.fail("turn", "truncate", times=1)
    server.fail("turn", "empty", times=1)
    server.rewrite("turn", str.upper, times=3)
    replies = [call(server, ask()) for _ in range(4)]
    assert [reply.stop for reply in replies] == ["truncated", "end", "end", "end"]
    assert [reply.text for reply in replies[1:]] == ["", TEXT.upper(), TEXT]


def test_reset_forgets_faults_and_requests(server):
    server.fail("*", "empty")
    call(server, ask(step="strategy/before"))
    server.reset()
    assert call(server, ask()).text == TEXT
    assert server.steps_called == server.steps_finished == ["turn"]


def test_a_held_reply_is_unfinished_and_does_not_delay_a_stop(server, claude):
    hold = server.hold("*")
    with claude.messages.create(model=SONNET.name, max_tokens=100, messages=HELLO, stream=True):
        hold.wait_until_reached(10)
        server.stop()
    assert (server.steps_called, server.steps_finished) == ([""], [])


def test_mistakes_in_using_it_are_named(server):
    with pytest.raises(ValueError, match="Choose from error, rate_limit"):
        server.fail("*", "sulk")
    with pytest.raises(TimeoutError):
        server.hold("never").wait_until_reached(0)
    with pytest.raises(OSError, match="in use"):
        Simulator(server.answer, pace=0).start(httpx2.URL(server.url).port)
    server.answer = lambda question: {}["missing"]
    with pytest.raises(ProviderError, match="could not answer: KeyError"):
        call(server, ask())
