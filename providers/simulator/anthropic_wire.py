"""Anthropic's /v1/messages."""

import json
from dataclasses import replace
from uuid import uuid4

from providers.simulator.anthropic_search import (
    SEALED,
    citation,
    continues_a_search,
    may_search,
    search_blocks,
)
from providers.simulator.calls import (
    ApiError,
    CacheRules,
    Call,
    Json,
    Outcome,
    blocks_of,
    named_event,
    optional_fields,
    pictures_in,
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
    can_pause = True

    def __init__(self, body: Json) -> None:
        self._body = body
        self._thoughts: list[Json] = []
        self._index = -1  # of the block being streamed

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
        continues = continues_a_search(body)
        require(
            continues or messages[-1]["role"] == "user", "Prefill is not supported: end with a user message."
        )
        require(all(block.text.strip() for block in blocks), "A text block must not be blank.")
        require(len(marks) <= MOST_BREAKPOINTS, f"At most {MOST_BREAKPOINTS} blocks may have cache_control.")
        require(max_tokens or not (stream or schema), "max_tokens=0 cannot go with streaming or a schema.")
        self._check_thinking()
        if schema is not None:
            _check_schema(schema)

        settings = json.dumps([body.get(name) for name in ("tools", "thinking", "output_config")])
        reads = frozenset(mark - back for mark in marks for back in range(LOOK_BACK_BLOCKS))
        cache = CacheRules(settings, reads, frozenset(marks), CACHE_SECONDS)
        return Call(
            body["model"],
            blocks,
            schema,
            max_tokens,
            stream,
            cache,
            may_search(body),
            continues,
            pictures_in(messages, "image"),
        )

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
            self._thoughts = [{"type": "thinking", "thinking": "", "signature": SEALED}]

    def error(self, error: ApiError) -> Json:
        details = {"details": {"error_code": "enforced_spend_limit_reached"}}
        extra = details if error.openai_code == "insufficient_quota" else {}
        return {"type": "error", "error": {"type": error.anthropic_type, "message": error.message, **extra}}

    def whole(self, outcome: Outcome) -> Json:
        content = [*self._thoughts, *search_blocks(outcome.search)]
        if not outcome.paused:
            cited = {"citations": list(map(citation, outcome.cited))} if outcome.cited else {}
            content.append({"type": "text", "text": outcome.text, **cited})
        return self._message(content, _stop_reason(outcome), _usage(outcome.usage))

    def opening(self, outcome: Outcome) -> str:
        so_far = _usage(replace(outcome.usage, output_tokens=1, searches=0))
        events = named_event("message_start", message=self._message([], None, so_far))
        for block in [*self._thoughts, *search_blocks(outcome.search)]:
            empty, deltas = _in_pieces(block)
            events += self._start(empty) + "".join(map(self._delta, deltas)) + self._stop()
        if outcome.paused:
            return events
        events += self._start({"type": "text", "text": ""} | ({"citations": []} if outcome.cited else {}))
        return events + "".join(
            self._delta({"type": "citations_delta", "citation": citation(source)}) for source in outcome.cited
        )

    def delta(self, text: str, outcome: Outcome) -> str:
        return self.ping() if outcome.paused else self._delta({"type": "text_delta", "text": text})

    def ping(self) -> str:
        return named_event("ping")

    def interruption(self, error: ApiError) -> str:
        return named_event("error", error=self.error(error)["error"])

    def closing(self, outcome: Outcome) -> str:
        ending = {"stop_reason": _stop_reason(outcome), "stop_sequence": None}
        return (
            ("" if outcome.paused else self._stop())
            + named_event("message_delta", delta=ending, usage=_usage(outcome.usage))
            + named_event("message_stop")
        )

    def _start(self, block: Json) -> str:
        self._index += 1
        return named_event("content_block_start", index=self._index, content_block=block)

    def _delta(self, delta: Json) -> str:
        return named_event("content_block_delta", index=self._index, delta=delta)

    def _stop(self) -> str:
        return named_event("content_block_stop", index=self._index)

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


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """A block as a stream opens it, and the deltas that complete it."""
    if block["type"] == "thinking":
        return block | {"signature": ""}, [{"type": "signature_delta", "signature": block["signature"]}]
    if block["type"] == "server_tool_use":
        pieces = json.dumps(block["input"]).partition(":")
        return block | {"input": {}}, [{"type": "input_json_delta", "partial_json": each} for each in pieces]
    return block, []


def _stop_reason(outcome: Outcome) -> str:
    return "pause_turn" if outcome.paused else STOP_REASONS[outcome.stop]


def _usage(usage: Usage) -> Json:
    tools = {"web_search_requests": usage.searches, "web_fetch_requests": 0}
    return {
        "server_tool_use": tools if usage.searches else None,
        "input_tokens": usage.input_tokens,
        "cache_read_input_tokens": usage.cache_read_tokens,
        "cache_creation_input_tokens": usage.cache_write_tokens,
        "output_tokens": usage.output_tokens,
    }
