from decimal import Decimal
from typing import Generic, Literal, TypeVar

import jsonschema
import pytest
from pydantic import BaseModel, Field

from providers.schemas import schema_for
from providers.types import Model, Usage, estimate_tokens
from tests.providers.calling import (
    GEMINI,
    GPT,
    HAIKU,
    LOCAL,
    OPUS,
    SONNET,
    TEXT,
    ask,
    call,
    canned,
    chat_stream,
    env_for,
    send,
    with_gateway,
)

OLDER = [Model.parse(name) for name in ("anthropic:claude-sonnet-4-6", "openai:gpt-4o", "openai:smol")]
EVERY_MODEL = [SONNET, OPUS, HAIKU, GPT, GEMINI, LOCAL, *OLDER]
Prose = TypeVar("Prose")


class Channel(BaseModel, Generic[Prose]):
    reason: Prose
    share: Decimal = Field(gt=0, le=100)
    kind: Literal["paid"] = "paid"


class Decision(BaseModel, Generic[Prose]):
    title: str = Field(max_length=40)
    lead: Channel[Prose] = Field(description="The channel to buy first.")
    channels: list[Channel[Prose]] = Field(max_length=5)
    cap: Decimal | None = None


@pytest.mark.parametrize("model", EVERY_MODEL, ids=str)
def test_a_reply_streams_and_is_counted_once(server, model):
    deltas = []
    reply = with_gateway(env_for(server.url), lambda gateway: send(gateway, ask(model), deltas.append))
    assert (reply.text, reply.stop, reply.simulated) == (TEXT, "end", True)
    assert len(deltas) > 1
    assert "".join(deltas) == TEXT
    [received] = server.requests
    assert (received.step, received.prompt) == ("turn", "You are a planner.\n\nThe brief.\n\nArgue.")
    assert reply.usage == received.usage
    assert reply.usage.output_tokens == estimate_tokens(TEXT)


@pytest.mark.parametrize("model", [SONNET, OPUS, GPT, GEMINI, LOCAL], ids=str)
def test_a_generic_model_with_limits_is_accepted_as_a_schema(server, model):
    reply = call(server, ask(model, schema=Decision[str]))
    assert Decision[str].model_validate_json(reply.text).lead.share == 1


def test_limits_are_enforced_where_they_can_be_and_described_elsewhere():
    local, claude = (schema_for(Decision[str], dialect) for dialect in ("local", "anthropic"))
    jsonschema.Draft202012Validator.check_schema(local)
    assert local["properties"]["title"] == {"type": "string", "maxLength": 40}
    assert local["properties"]["channels"]["maxItems"] == 5
    assert claude["properties"]["title"] == {"type": "string", "description": "(maxLength: 40)"}
    assert claude["properties"]["lead"]["description"] == "The channel to buy first."
    assert claude["properties"]["cap"] == {"anyOf": [{"type": "number"}, {"type": "null"}]}


def test_a_limit_too_long_for_llama_cpp_is_only_described():
    class Essay(BaseModel):
        text: str = Field(max_length=2000)

    assert "maxLength" not in schema_for(Essay, "local")["properties"]["text"]
    assert schema_for(Essay, "openai")["properties"]["text"]["maxLength"] == 2000


def test_a_schema_that_no_vendor_can_enforce_is_refused():
    class Shares(BaseModel):
        by_channel: dict[str, int]

    class Tree(BaseModel):
        branches: list["Tree"]

    with pytest.raises(TypeError, match="use a model or a list"):
        schema_for(Shares, "openai")
    with pytest.raises(TypeError, match="contains itself"):
        schema_for(Tree, "anthropic")
    with pytest.raises(TypeError, match="a type"):
        schema_for(Decision, "anthropic")


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        (SONNET, {"max_tokens": 500, "thinking": {"type": "between_tools"}}),
        (HAIKU, {"max_tokens": 500, "thinking": {"type": "disabled"}}),
        (OPUS, {"max_tokens": 4500, "output_config": {"effort": "low"}}),
        (GPT, {"max_completion_tokens": 4500, "reasoning_effort": "low", "store": False}),
        (GEMINI, {"max_completion_tokens": 4500, "reasoning_effort": "low"}),
        (LOCAL, {"max_tokens": 500}),
    ],
)
def test_thinking_is_turned_off_or_given_room(server, model, sent):
    call(server, ask(model))
    assert server.requests[0].body.items() >= sent.items()


@pytest.mark.parametrize("model", [SONNET, LOCAL], ids=str)
def test_a_reply_is_truncated_at_max_tokens(server, model):
    reply = call(server, ask(model, max_tokens=5))
    assert (reply.text, reply.stop, reply.usage.output_tokens) == (TEXT[:20], "truncated", 5)


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
def test_a_refusal_is_a_reply_and_is_paid_for(server, model):
    server.fail("turn", "refuse")
    reply = call(server, ask(model))
    assert (reply.stop, reply.text) == ("refused", "I cannot help with this request.")
    assert reply.usage.output_tokens > 0


def test_blank_blocks_are_left_out(server):
    call(server, ask(system="", shared=("", " \n"), cache=True))
    assert server.requests[0].prompt == "Argue."


def test_any_step_name_survives_the_header(server):
    call(server, ask(step="strategy/round.1.créatif\r\nX-Other: 1"))
    assert server.steps_called == ["round.1.créatif\r\nX-Other: 1"]


def test_text_is_fit_to_store():
    with canned(200, chat_stream("a\0b \ud83d", "\ude00 \ud83d")) as vendor:
        reply = call(vendor, ask(GPT))
    assert reply.text == "ab 😀 \ufffd"
    assert not reply.simulated


def test_usage_that_is_never_reported_is_estimated():
    with canned(200, chat_stream("Yes.")) as vendor:
        assert call(vendor, ask(LOCAL)).usage == Usage.estimate(ask(LOCAL), "Yes.")
        assert vendor.headers_seen[0]["Connection"] == "close"


def test_geminis_thinking_is_billed_as_output():
    usage = {"prompt_tokens": 20, "completion_tokens": 2, "total_tokens": 122}
    with canned(200, chat_stream("Yes.", usage=usage)) as vendor:
        assert call(vendor, ask(GEMINI)).usage == Usage(input_tokens=20, output_tokens=102)
