"""OpenAI's /v1/chat/completions, and Gemini's departures from it when the model is a Gemini."""

import json
import re
import time
from uuid import uuid4

from providers.simulator.calls import (
    ApiError,
    Block,
    CacheRules,
    Call,
    Json,
    Outcome,
    blocks_of,
    data_line,
    optional_fields,
    parts_of,
    pictures_in,
    require,
    require_closed,
    subschemas,
)
from providers.traits import traits_of
from providers.types import Stop, Usage

# From the SDK's description of `prompt_cache_options`.
MATCHED_BREAKPOINTS = 80
WRITTEN_BREAKPOINTS = 4
CACHE_SECONDS = 1800

# OpenAI's published limits on a strict schema.
MOST_PROPERTIES = 5000
MOST_ENUM_VALUES = 1000
MOST_LEVELS = 10
UNSUPPORTED_KEYWORDS = {"allOf", "oneOf", "not", "if", "uniqueItems", "patternProperties"}

GEMINI_FIELDS = {
    *(
        "model",
        "messages",
        "stream",
        "stream_options",
        "max_tokens",
        "max_completion_tokens",
        "response_format",
    ),
    *("reasoning_effort", "temperature", "top_p", "n", "stop", "tools", "tool_choice"),
}
FINISH_REASONS: dict[Stop, str] = {"end": "stop", "truncated": "length", "refused": "stop"}


class OpenAIWire:
    can_pause = False

    def __init__(self, body: Json) -> None:
        self._body = body
        self._gemini = str(body.get("model")).startswith("gemini")
        self._identity = {
            "id": f"chatcmpl-{uuid4().hex}",
            "created": int(time.time()),
            "model": body.get("model"),
        }

    def read(self) -> Call:
        body = self._body
        blocks: list[Block] = []
        for message in body["messages"]:
            blocks += blocks_of(message["role"], message.get("content"), "prompt_cache_breakpoint")
        max_tokens = body.get("max_completion_tokens", body.get("max_tokens"))
        stream = bool(body.get("stream"))
        wanted = body.get("response_format", {}).get("json_schema")

        require(blocks, "At least one message is required.")
        require(
            max_tokens is None or (isinstance(max_tokens, int) and max_tokens > 0), "Allow at least 1 token."
        )
        require(stream or "stream_options" not in body, "stream_options needs stream to be true.")
        unsupported = ", ".join(sorted(self._unsupported_fields()))
        require(not unsupported, f"This model does not take {unsupported}.")
        require(not self._has_stray_breakpoint(blocks), "This model does not take prompt_cache_breakpoint.")
        if wanted:
            _check_format(wanted)
        cache = cache_rules(body, blocks, "reasoning_effort", "response_format")
        return Call(
            body["model"],
            blocks,
            wanted and wanted["schema"],
            max_tokens,
            stream,
            cache,
            pictures=pictures_in(body["messages"], "image_url"),
        )

    def _has_stray_breakpoint(self, blocks: list[Block]) -> bool:
        return any(block.marked for block in blocks) and not traits_of(self._body["model"]).cache_breakpoints

    def _unsupported_fields(self) -> set[str]:
        if self._gemini:
            return self._body.keys() - GEMINI_FIELDS
        traits = traits_of(self._body["model"])
        refused = {"max_tokens", "temperature", "stop"} if traits.always_thinks else {"reasoning_effort"}
        if not traits.cache_breakpoints:
            refused.add("prompt_cache_options")
        return self._body.keys() & refused

    def error(self, error: ApiError) -> object:
        return [error_body(error)] if self._gemini else error_body(error)

    def whole(self, outcome: Outcome) -> Json:
        message = {"role": "assistant", "content": None, "refusal": None} | _said(outcome.text, outcome)
        choice = {"index": 0, "message": message, "finish_reason": FINISH_REASONS[outcome.stop]}
        return self._identity | {
            "object": "chat.completion",
            "choices": [choice],
            "usage": _usage(outcome.usage),
        }

    def opening(self, outcome: Outcome) -> str:
        return self._choice({"role": "assistant", "content": ""}, None, outcome)

    def delta(self, text: str, outcome: Outcome) -> str:
        return self._choice(_said(text, outcome), None, outcome)

    def ping(self) -> str:
        return ": ping\n\n"

    def interruption(self, error: ApiError) -> str:
        return data_line(error_body(error))

    def closing(self, outcome: Outcome) -> str:
        chunks = self._choice({}, FINISH_REASONS[outcome.stop], outcome)
        if self._body.get("stream_options", {}).get("include_usage"):
            chunks += self._chunk([], _usage(outcome.usage))
        return chunks + "data: [DONE]\n\n"

    def _choice(self, delta: Json, finish_reason: str | None, outcome: Outcome) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return self._chunk([choice], _usage(outcome.usage) if self._gemini else None)

    def _chunk(self, choices: list[Json], usage: Json | None) -> str:
        return data_line(
            self._identity | {"object": "chat.completion.chunk", "choices": choices, "usage": usage}
        )


def cache_rules(body: Json, blocks: list[Block], *setting_names: str) -> CacheRules:
    settings = json.dumps([body.get(name) for name in ("tools", *setting_names)])
    if not traits_of(body["model"]).cache_breakpoints:  # older models cache every prefix, for nothing
        everywhere = frozenset(range(len(blocks)))
        return CacheRules(settings, everywhere, everywhere, CACHE_SECONDS, bills_writes=False)
    marks = [index for index, block in enumerate(blocks) if block.marked]
    if body.get("prompt_cache_options", {}).get("mode") != "explicit":
        marks.append(len(blocks) - 1)
    reads, writes = marks[-MATCHED_BREAKPOINTS:], marks[-WRITTEN_BREAKPOINTS:]
    return CacheRules(settings, frozenset(reads), frozenset(writes), CACHE_SECONDS)


def _check_format(wanted: Json) -> None:
    require(
        re.fullmatch(r"[\w-]{1,64}", wanted["name"], re.ASCII), "A schema's name must match [A-Za-z0-9_-]+."
    )
    if not wanted.get("strict"):
        return
    require(wanted["schema"].get("type") == "object", "A strict schema must have an object at its root.")
    nodes = list(subschemas(wanted["schema"]))
    for keyword, most in ("properties", MOST_PROPERTIES), ("enum", MOST_ENUM_VALUES):
        require(sum(len(node.get(keyword, ())) for node in nodes) <= most, f"At most {most} in {keyword}.")
    require(_levels(wanted["schema"]) <= MOST_LEVELS, f"At most {MOST_LEVELS} levels of nesting.")
    for node in nodes:
        unsupported = ", ".join(sorted(node.keys() & UNSUPPORTED_KEYWORDS))
        require(not unsupported, f"A strict schema cannot use {unsupported}.")
        require_closed(node)
        require(not optional_fields(node), "A strict schema must list every property as required.")


def _levels(schema: Json) -> int:
    return (schema.get("type") == "object") + max(map(_levels, parts_of(schema)), default=0)


def _said(text: str, outcome: Outcome) -> Json:
    return {"refusal" if outcome.stop == "refused" else "content": text}


def error_body(error: ApiError) -> Json:
    return {"error": {"message": error.message, "type": error.anthropic_type, "code": error.openai_code}}


def _usage(usage: Usage) -> Json:
    cached = {"cached_tokens": usage.cache_read_tokens, "cache_write_tokens": usage.cache_write_tokens}
    return {
        "prompt_tokens": usage.prompt_tokens,
        "completion_tokens": usage.output_tokens,
        "total_tokens": usage.prompt_tokens + usage.output_tokens,
        "prompt_tokens_details": cached,
    }
