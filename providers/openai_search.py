"""OpenAI's web search, which its general models have only in the Responses API."""

from typing import Any

from openai.types.responses import Response, ResponseOutputItem, ResponseStreamEvent

from providers.attempt import Attempt
from providers.types import Usage

# With no location at all, results are those for the United States.
TOOL = {"type": "web_search", "user_location": {"type": "approximate"}}
NAMED_ALIKE = {"model", "store", "prompt_cache_options"}


def from_chat(chat: dict[str, Any], searches: int) -> dict[str, Any]:
    """The parameters of a chat completion, as this API names them, with the tool added."""
    parameters = {name: value for name, value in chat.items() if name in NAMED_ALIKE}
    if "reasoning_effort" in chat:
        parameters["reasoning"] = {"effort": chat["reasoning_effort"]}
    return parameters | {
        "input": [message | {"content": _content(message["content"])} for message in chat["messages"]],
        "max_output_tokens": chat["max_completion_tokens"],
        "tools": [TOOL],
        "max_tool_calls": searches,
    }


def _content(content: str | list[dict[str, Any]]) -> str | list[dict[str, Any]]:
    return content if isinstance(content, str) else [part | {"type": "input_text"} for part in content]


def record(event: ResponseStreamEvent, attempt: Attempt) -> None:
    if event.type == "response.output_item.added":
        attempt.on_begin()
    elif event.type == "response.output_text.delta" or event.type == "response.refusal.delta":
        attempt.add(event.delta)
    elif event.type == "response.output_item.done":
        _record_item(event.item, attempt)
    elif event.type == "response.completed":
        attempt.usage = _usage(event.response, attempt)
        attempt.stop = attempt.stop or "end"
    elif event.type == "response.incomplete":
        attempt.usage = _usage(event.response, attempt)
        details = event.response.incomplete_details
        attempt.stop = "refused" if details and details.reason == "content_filter" else "truncated"
    elif event.type == "response.failed":
        attempt.usage = _usage(event.response, attempt)
        raise attempt.broken_off(event.response.error and event.response.error.to_dict())
    elif event.type == "error":
        raise attempt.broken_off(event.to_dict())


def _record_item(item: ResponseOutputItem, attempt: Attempt) -> None:
    if item.type == "web_search_call":
        if item.status != "completed":
            attempt.searched(f"the search's status was {item.status}")
        elif not item.action or item.action.type == "search":  # opening or reading a page is not billed
            attempt.searched()
    elif item.type == "message":
        for part in item.content:
            if part.type == "refusal":
                attempt.stop = "refused"
                continue
            for note in part.annotations or ():
                if note.type == "url_citation":  # it marks a place in the reply, and no passage of the page
                    attempt.cite(note.url, note.title)


def _usage(response: Response, attempt: Attempt) -> Usage | None:
    if not (reported := response.usage):
        return None
    details = reported.input_tokens_details
    read = (details and details.cached_tokens) or 0
    written = (details and details.cache_write_tokens) or 0
    billed = response.tool_usage and response.tool_usage.web_search
    searches = billed.num_requests if billed else attempt.searches_made
    uncached = max(reported.input_tokens - read - written, 0)
    return Usage(uncached, read, written, reported.output_tokens, searches=searches)
