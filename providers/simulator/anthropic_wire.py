"""Anthropic's /v1/messages."""

import json
from uuid import uuid4

from providers.simulator.calls import (
    ApiError,
    CacheRules,
    Call,
    Json,
    Outcome,
    blocks_of,
    data_line,
    optional_fields,
    require,
    require_closed,
    subschemas,
)
from providers.traits import traits_of
from providers.types import Stop, Usage

# Anthropic's published limits. They are stated here apart from the adapter's, so that they can catch it out.
MOST_BREAKPOINTS = 4
LOOK_BACK_BLOCKS = 20
CACHE_SECONDS = 300
MOST_OPTIONAL_FIELDS = 24
MOST_UNIONS = 16
UNSUPPORTED_KEYWORDS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "maxItems", "uniqueItems", "oneOf"),
}

STOP_REASONS: dict[Stop, str] = {"end": "end_turn", "truncated": "max_tokens", "refused": "refusal"}


class AnthropicWire:
    def __init__(self, body: Json) -> None:
        self._body = body
        self._thoughts: list[Json] = []

    def read(self) -> Call:
        body = self._body
        max_tokens, messages, stream = body["max_tokens"], body["messages"], bool(body.get("stream"))
        blocks = blocks_of("system", body.get("system"), "cache_control")
        for message in messages:
            blocks += blocks_of(message["role"], message["content"], "cache_control")
        schema = (body.get("output_config", {}).get("format") or {}).get("schema")
        marks = {index for index, block in enumerate(blocks) if block.marked}
        if body.get("cache_control"):
            marks.add(len(blocks) - 1)

        require(isinstance(max_tokens, int) and max_tokens >= 0, "max_tokens must be a whole number.")
        require(messages and all(each["content"] for each in messages), "A message with content is required.")
        require(messages[-1]["role"] == "user", "Prefill is not supported: end with a user message.")
        require(all(block.text.strip() for block in blocks), "A text block must not be blank.")
        require(len(marks) <= MOST_BREAKPOINTS, f"At most {MOST_BREAKPOINTS} blocks may have cache_control.")
        require(max_tokens or not (stream or schema), "max_tokens=0 cannot go with streaming or a schema.")
        self._check_thinking()
        if schema is not None:
            _check_schema(schema)

        settings = json.dumps([body.get(name) for name in ("tools", "thinking", "output_config")])
        reads = frozenset(mark - back for mark in marks for back in range(LOOK_BACK_BLOCKS))
        cache = CacheRules(settings, reads, frozenset(marks), CACHE_SECONDS)
        return Call(body["model"], blocks, schema, max_tokens, stream, cache)

    def _check_thinking(self) -> None:
        traits = traits_of(self._body["model"])
        if not (traits.thinking_off or traits.always_thinks):
            return
        asked = self._body.get("thinking", {}).get("type", "adaptive")
        require(
            asked in ("adaptive", traits.thinking_off), f"This model does not take thinking.type {asked}."
        )
        require("temperature" not in self._body, "This model does not take temperature.")
        forced = self._body.get("tool_choice", {}).get("type") in ("any", "tool")
        require(not forced, "This model does not take a forced tool_choice.")
        if asked == "adaptive":  # empty and free, but a client that reads only the first block trips on it
            self._thoughts = [{"type": "thinking", "thinking": "", "signature": "simulated"}]

    def error(self, error: ApiError) -> Json:
        details = {"details": {"error_code": "enforced_spend_limit_reached"}}
        extra = details if error.openai_code == "insufficient_quota" else {}
        return {"type": "error", "error": {"type": error.anthropic_type, "message": error.message, **extra}}

    def whole(self, outcome: Outcome) -> Json:
        content = [*self._thoughts, {"type": "text", "text": outcome.text}]
        return self._message(content, STOP_REASONS[outcome.stop], _usage(outcome.usage))

    def opening(self, outcome: Outcome) -> str:
        events = _event(
            "message_start", message=self._message([], None, _usage(outcome.usage) | {"output_tokens": 1})
        )
        for index, thought in enumerate(self._thoughts):
            events += _event("content_block_start", index=index, content_block=thought)
            events += _event("content_block_stop", index=index)
        text = {"type": "text", "text": ""}
        return events + _event("content_block_start", index=len(self._thoughts), content_block=text)

    def delta(self, text: str, outcome: Outcome) -> str:
        return _event(
            "content_block_delta", index=len(self._thoughts), delta={"type": "text_delta", "text": text}
        )

    def ping(self) -> str:
        return _event("ping")

    def interruption(self, error: ApiError) -> str:
        return _event("error", error=self.error(error)["error"])

    def closing(self, outcome: Outcome) -> str:
        ending = {"stop_reason": STOP_REASONS[outcome.stop], "stop_sequence": None}
        return (
            _event("content_block_stop", index=len(self._thoughts))
            + _event("message_delta", delta=ending, usage=_usage(outcome.usage))
            + _event("message_stop")
        )

    def _message(self, content: list[Json], stop_reason: str | None, usage: Json) -> Json:
        return {
            "id": f"msg_{uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": self._body["model"],
            "content": content,
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": usage,
        }


def _check_schema(schema: Json) -> None:
    nodes = list(subschemas(schema))
    for node in nodes:
        unsupported = ", ".join(sorted(node.keys() & UNSUPPORTED_KEYWORDS))
        require(not unsupported, f"A schema cannot use {unsupported}.")
        require(node.get("minItems", 0) <= 1, "minItems can only be 0 or 1.")
        require_closed(node)
    optional = sum(len(optional_fields(node)) for node in nodes)
    unions = sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes)
    require(
        optional <= MOST_OPTIONAL_FIELDS, f"{optional} optional fields; the limit is {MOST_OPTIONAL_FIELDS}."
    )
    require(unions <= MOST_UNIONS, f"{unions} fields with a union type; the limit is {MOST_UNIONS}.")


def _usage(usage: Usage) -> Json:
    return {
        "input_tokens": usage.input_tokens,
        "cache_read_input_tokens": usage.cache_read_tokens,
        "cache_creation_input_tokens": usage.cache_write_tokens,
        "output_tokens": usage.output_tokens,
    }


def _event(name: str, **fields: object) -> str:
    return f"event: {name}\n" + data_line({"type": name, **fields})
