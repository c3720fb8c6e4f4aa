"""OpenAI's /v1/responses, as far as text and web search go."""

import time
from itertools import count
from uuid import uuid4

from providers.simulator.calls import ApiError, Call, Json, Outcome, Search, blocks_of, named_event, require
from providers.simulator.openai_wire import cache_rules, error_body
from providers.traits import can_search, traits_of
from providers.types import Model, Usage

CHAT_FIELDS = {"messages", "max_tokens", "max_completion_tokens", "reasoning_effort", "response_format"}


class ResponsesWire:
    can_pause = False

    def __init__(self, body: Json) -> None:
        self._body = body
        self._id = uuid4().hex
        self._created_at = int(time.time())
        self._sequence = count()

    def read(self) -> Call:
        body = self._body
        model, said, max_tokens = body["model"], body["input"], body.get("max_output_tokens")
        blocks = blocks_of("system", body.get("instructions"), "")
        for message in [{"role": "user", "content": said}] if isinstance(said, str) else said:
            blocks += blocks_of(message["role"], message["content"], "prompt_cache_breakpoint", "input_text")
        searches = any(tool["type"] == "web_search" for tool in body.get("tools", ()))
        traits = traits_of(model)
        refused = CHAT_FIELDS | ({"temperature"} if traits.always_thinks else {"reasoning"})
        if not traits.cache_breakpoints:
            refused.add("prompt_cache_options")
        unsupported = ", ".join(sorted(body.keys() & refused))

        require(blocks, "Some input is required.")
        require(
            max_tokens is None or (isinstance(max_tokens, int) and max_tokens > 0), "Allow at least 1 token."
        )
        require(not unsupported, f"This model does not take {unsupported} here.")
        require(not searches or can_search(Model("openai", model)), "This model does not take web_search.")
        schema = body.get("text", {}).get("format", {}).get("schema")
        cache = cache_rules(body, blocks, "reasoning", "text")
        return Call(model, blocks, schema, max_tokens, bool(body.get("stream")), cache, searches)

    def error(self, error: ApiError) -> object:
        return error_body(error)

    def whole(self, outcome: Outcome) -> Json:
        searches = [self._search_call(outcome.search)] if outcome.search else []
        return self._response(_status(outcome)) | {
            "incomplete_details": {"reason": "max_output_tokens"} if outcome.stop == "truncated" else None,
            "output": [*searches, self._message(_status(outcome), [_part(outcome)])],
            "usage": _usage(outcome.usage),
            "tool_usage": _tool_usage(outcome.usage),
        }

    def opening(self, outcome: Outcome) -> str:
        events = self._event("response.created", response=self._response("in_progress"))
        if outcome.search:
            call = self._search_call(outcome.search)
            begun = call | {"status": "in_progress"}
            events += self._event("response.output_item.added", output_index=0, item=begun)
            for stage in ("in_progress", "searching", *(() if outcome.search.failed else ("completed",))):
                events += self._event(f"response.web_search_call.{stage}", output_index=0, item_id=call["id"])
            events += self._event("response.output_item.done", output_index=0, item=call)
        place = self._place(outcome)
        message = self._message("in_progress", [])
        events += self._event("response.output_item.added", output_index=place["output_index"], item=message)
        empty = _part(Outcome("", outcome.stop, outcome.usage))
        return events + self._event("response.content_part.added", part=empty, **place)

    def delta(self, text: str, outcome: Outcome) -> str:
        if outcome.stop == "refused":
            return self._event("response.refusal.delta", delta=text, **self._place(outcome))
        return self._event("response.output_text.delta", delta=text, logprobs=[], **self._place(outcome))

    def ping(self) -> str:
        return ": ping\n\n"

    def interruption(self, error: ApiError) -> str:
        return self._event("error", code=error.openai_code, message=error.message, param=None)

    def closing(self, outcome: Outcome) -> str:
        response, part, place = self.whole(outcome), _part(outcome), self._place(outcome)
        events = "".join(
            self._event(
                "response.output_text.annotation.added", annotation=note, annotation_index=at, **place
            )
            for at, note in enumerate(part.get("annotations", ()))
        )
        if outcome.stop == "refused":
            events += self._event("response.refusal.done", refusal=outcome.text, **place)
        else:
            events += self._event("response.output_text.done", text=outcome.text, logprobs=[], **place)
        message = response["output"][-1]
        return (
            events
            + self._event("response.content_part.done", part=part, **place)
            + self._event("response.output_item.done", output_index=place["output_index"], item=message)
            + self._event(f"response.{response['status']}", response=response)
        )

    def _event(self, name: str, **fields: object) -> str:
        return named_event(name, sequence_number=next(self._sequence), **fields)

    def _place(self, outcome: Outcome) -> Json:
        return {"item_id": f"msg_{self._id}", "output_index": 1 if outcome.search else 0, "content_index": 0}

    def _response(self, status: str) -> Json:
        return {
            "id": f"resp_{self._id}",
            "object": "response",
            "created_at": self._created_at,
            "model": self._body["model"],
            "status": status,
            "output": [],
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": self._body.get("tools", []),
        }

    def _search_call(self, search: Search) -> Json:
        return {
            "id": f"ws_{self._id}",
            "type": "web_search_call",
            "status": "failed" if search.failed else "completed",
            "action": {"type": "search", "queries": [search.query]},
        }

    def _message(self, status: str, content: list[Json]) -> Json:
        return {
            "id": f"msg_{self._id}",
            "type": "message",
            "role": "assistant",
            "status": status,
            "content": content,
        }


def _status(outcome: Outcome) -> str:
    return "incomplete" if outcome.stop == "truncated" else "completed"


def _part(outcome: Outcome) -> Json:
    if outcome.stop == "refused":
        return {"type": "refusal", "refusal": outcome.text}
    span = {"start_index": 0, "end_index": len(outcome.text)}
    notes = [{"type": "url_citation", "url": each.url, "title": each.title, **span} for each in outcome.cited]
    return {"type": "output_text", "text": outcome.text, "annotations": notes}


def _usage(usage: Usage) -> Json:
    cached = {"cached_tokens": usage.cache_read_tokens, "cache_write_tokens": usage.cache_write_tokens}
    return {
        "input_tokens": usage.prompt_tokens,
        "input_tokens_details": cached,
        "output_tokens": usage.output_tokens,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": usage.prompt_tokens + usage.output_tokens,
    }


def _tool_usage(usage: Usage) -> Json:
    no_images = dict.fromkeys(("input_tokens", "output_tokens", "total_tokens"), 0)
    details = {"input_tokens_details": {"image_tokens": 0, "text_tokens": 0}}
    return {"web_search": {"num_requests": usage.searches}, "image_gen": no_images | details}
