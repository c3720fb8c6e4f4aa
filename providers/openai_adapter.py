"""GPT, Gemini and local servers, through OpenAI's SDK. The three agree on less than the protocol suggests."""

import json
import os
import re
from typing import Any

import aiohttp
import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletionChunk
from pydantic import BaseModel

from providers import openai_search
from providers.attempt import Attempt
from providers.endpoints import Endpoint
from providers.schemas import schema_for
from providers.traits import traits_of
from providers.transport import client_options, timeouts
from providers.types import Request, Stop, Usage, Vendor

MATCHED_BREAKPOINTS = 80  # OpenAI reads an entry only at a breakpoint, and tries this many of the latest
SCHEMA_NAME_CHARACTERS = 64  # OpenAI's limit

STOPS: dict[str, Stop | None] = {
    "stop": "end",
    "tool_calls": "end",
    "function_call": "end",
    "length": "truncated",
    "content_filter": "refused",
    # vLLM and proxies end a reply that they gave up on with these. It is as good as cut.
    "abort": None,
    "error": None,
}


class OpenAIAdapter:
    def __init__(self, endpoint: Endpoint, *, use_proxies: bool) -> None:
        self._dialect: Vendor = "local" if endpoint.self_hosted else endpoint.vendor
        self._client = openai.AsyncOpenAI(
            api_key=endpoint.key,
            base_url=endpoint.url,
            max_retries=0,
            timeout=timeouts(endpoint),
            # llama.cpp drops a connection after a stream, and the next call on it would fail.
            default_headers=own_headers(endpoint) | ({"Connection": "close"} if endpoint.self_hosted else {}),
            http_client=openai.DefaultAioHttpClient(**client_options(endpoint, use_proxies=use_proxies)),
        )
        # The SDK imports a resource when it is first touched.
        self._completions, self._responses = self._client.chat.completions, self._client.responses

    async def stream(self, attempt: Attempt) -> None:
        try:
            await (self._search(attempt) if attempt.request.searches else self._chat(attempt))
        # The SDK's errors are not chained, since a traceback would print whatever the server said of the key.
        except openai.APIStatusError as error:
            raise attempt.refused(error.response, error.body) from None
        except (openai.APIConnectionError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise attempt.lost(error.__cause__) from None
        except aiohttp.ClientError as error:  # one that the SDK has no name for
            raise attempt.lost(error) from None
        except openai.APIError as error:
            raise attempt.broken_off(error.body) from None

    async def close(self) -> None:
        await self._client.close()

    async def _chat(self, attempt: Attempt) -> None:
        chunks = await self._completions.create(
            stream=True, extra_headers=attempt.request_headers, **_parameters(attempt.request, self._dialect)
        )
        async with chunks:
            attempt.answered(chunks.response.headers)
            refusing = False
            async for chunk in chunks:
                refusing = _record(chunk, attempt, refusing)

    async def _search(self, attempt: Attempt) -> None:
        parameters = openai_search.from_chat(
            _parameters(attempt.request, self._dialect), attempt.request.searches
        )
        events = await self._responses.create(
            stream=True, extra_headers=attempt.request_headers, **parameters
        )
        async with events:
            attempt.answered(events.response.headers)
            async for event in events:
                openai_search.record(event, attempt)


def own_headers(endpoint: Endpoint) -> dict[str, Any]:
    """The SDK adds the operator's OpenAI account from the environment, whoever's key or server it calls."""
    if endpoint.vendor == "openai" and not endpoint.has_agency_key:
        return {}
    withheld = ["OpenAI-Organization", "OpenAI-Project"]
    if endpoint.vendor != "openai":  # an agency's key may go through the proxy that these are for
        lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
        withheld += [line.partition(":")[0].strip() for line in lines if ":" in line]
    omitted = {name: openai.omit for name in withheld if name.lower() != "authorization"}
    return omitted | {"Authorization": f"Bearer {endpoint.key}"}


def _parameters(request: Request, dialect: Vendor) -> dict[str, Any]:
    traits = traits_of(request.model.name)
    parameters: dict[str, Any] = {"model": request.model.name, "stream_options": {"include_usage": True}}
    shared = [block for block in request.shared if block.strip()]
    own = request.own
    if request.schema:
        parameters["response_format"] = _response_format(request.schema, dialect)
        if dialect == "local":  # these servers enforce a schema without ever showing it to the model
            shown = json.dumps(schema_for(request.schema, dialect), ensure_ascii=False, separators=(",", ":"))
            own += f"\n\nReply with JSON that fits this schema:\n{shown}"
    content: str | list[dict[str, Any]] = "\n\n".join([*shared, own])
    if dialect == "local":
        parameters["max_tokens"] = request.max_tokens  # Ollama ignores the newer name
    else:
        parameters["max_completion_tokens"] = request.max_tokens + traits.thinking_tokens
        if traits.always_thinks:
            parameters["reasoning_effort"] = "low"
    if dialect == "openai":  # Gemini answers a field that it does not know with a 400
        parameters["store"] = False
        if traits.cache_breakpoints:
            parameters["prompt_cache_options"] = {"mode": "explicit"}  # or every prompt pays for a write
            if request.cache:
                content = _with_breakpoints(shared, own)
    if request.pictures:
        content = _with_pictures(content, request.pictures_in_base64)
    system = [{"role": "system", "content": request.system}] if request.system else []
    return parameters | {"messages": [*system, {"role": "user", "content": content}]}


def _with_breakpoints(shared: list[str], own: str) -> list[dict[str, Any]]:
    parts: list[dict[str, Any]] = [{"type": "text", "text": text} for text in shared]
    for part in parts[-MATCHED_BREAKPOINTS:]:
        part["prompt_cache_breakpoint"] = {"mode": "explicit"}
    return [*parts, {"type": "text", "text": own}]


def _with_pictures(content: str | list[dict[str, Any]], pictures: list[str]) -> list[dict[str, Any]]:
    *before, last = [{"type": "text", "text": content}] if isinstance(content, str) else content
    shown = (
        {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{data}"}} for data in pictures
    )
    return [*before, *shown, last]


def _response_format(model: type[BaseModel], dialect: Vendor) -> dict[str, Any]:
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", model.__name__)[:SCHEMA_NAME_CHARACTERS]
    schema = {"name": name, "strict": True, "schema": schema_for(model, dialect)}
    return {"type": "json_schema", "json_schema": schema}


def _record(chunk: ChatCompletionChunk, attempt: Attempt, refusing: bool) -> bool:
    """Returns whether the reply has turned out to be a refusal, which ends with an ordinary stop reason."""
    if chunk.usage:
        attempt.usage = _usage(chunk.usage)  # overwritten, never added: Gemini repeats it on every chunk
    for choice in chunk.choices or ():
        if choice.delta and (text := choice.delta.content or choice.delta.refusal):
            refusing = refusing or bool(choice.delta.refusal)
            attempt.on_begin()
            attempt.add(text)
        if choice.finish_reason:
            reason = choice.finish_reason.partition(":")[0]  # Gemini adds a cause: "content_filter: OTHER"
            attempt.stop = "refused" if refusing else STOPS.get(reason, "end")
    return refusing


def _usage(reported: CompletionUsage) -> Usage:
    details = reported.prompt_tokens_details
    read = (details and details.cached_tokens) or 0
    written = (details and details.cache_write_tokens) or 0
    prompt = reported.prompt_tokens or 0
    # Gemini leaves thinking out of `completion_tokens`, but bills it.
    output = max(reported.completion_tokens or 0, (reported.total_tokens or 0) - prompt)
    return Usage(max(prompt - read - written, 0), read, written, output)
