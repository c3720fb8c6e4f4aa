"""Claude, through Anthropic's SDK."""

import json
from contextlib import suppress
from typing import Any

import aiohttp
import anthropic
import httpx2

from providers.anthropic_search import SearchingTurn
from providers.attempt import Attempt
from providers.endpoints import Endpoint
from providers.schemas import schema_for
from providers.traits import THINKING_TOKENS, traits_of
from providers.transport import client_options, timeouts
from providers.types import Request, Stop, Usage

BREAKPOINTS = 4  # the most that a request may have
LOOK_BACK_BLOCKS = 20  # how far from a breakpoint an earlier entry is looked for

OFF_SCHEMA = "schema_enforcement_failed"  # the reply must be discarded
# A reason newer than these ends the reply, and the caller's validation judges what came.
STOPS: dict[str, Stop] = {
    "end_turn": "end",
    "stop_sequence": "end",
    "tool_use": "end",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "pause_turn": "truncated",  # unless it can be continued
    "refusal": "refused",
}


class AnthropicAdapter:
    def __init__(self, endpoint: Endpoint, *, use_proxies: bool) -> None:
        self._client = anthropic.AsyncAnthropic(
            api_key=endpoint.key,
            base_url=endpoint.url,
            max_retries=0,
            open_telemetry=False,
            timeout=timeouts(endpoint),
            http_client=anthropic.DefaultAioHttpClient(**client_options(endpoint, use_proxies=use_proxies)),
        )
        self._messages = self._client.messages  # the SDK imports a resource when it is first touched

    async def stream(self, attempt: Attempt) -> None:
        parameters = _parameters(attempt.request)
        try:
            if attempt.request.searches:
                await self._search(attempt, parameters)
            else:
                await self._send(attempt, parameters)
        # The SDK's errors are not chained, since a traceback would print whatever the server said of the key.
        except anthropic.APIStatusError as error:
            raise attempt.refused(error.response, error.body) from None
        except anthropic.APIError as error:
            raise attempt.lost(error.__cause__) from None
        except (httpx2.RequestError, aiohttp.ClientError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise attempt.lost(error) from None

    async def close(self) -> None:
        await self._client.close()

    async def _search(self, attempt: Attempt, parameters: dict[str, Any]) -> None:
        turn = SearchingTurn(attempt)
        await self._send(attempt, turn.extend(parameters), turn)
        while turn.can_continue:
            attempt.carry_on()
            await self._send(attempt, turn.extend(parameters), turn)

    async def _send(
        self, attempt: Attempt, parameters: dict[str, Any], turn: SearchingTurn | None = None
    ) -> None:
        events = await self._messages.create(stream=True, extra_headers=attempt.request_headers, **parameters)
        async with events:
            attempt.answered(events.response.headers)
            # Raw, since making the SDK's object of a chunk costs more than all else that is done with it.
            async for message in events.raw_events(events.response):
                if message.event == "error":
                    raise attempt.broken_off(_json_or_text(message.data))
                if message.event and message.data:
                    _record(event := json.loads(message.data), attempt)
                    if turn:
                        turn.record(event)


def _parameters(request: Request) -> dict[str, Any]:
    traits = traits_of(request.model.name)
    system, shared, own = _blocks(request.system), _blocks(*request.shared), _blocks(request.own)
    if request.cache:
        # Breakpoints cost nothing. The last but one serves a later call whose last block differs, and the
        # earlier ones find an entry that ended many blocks before.
        blocks = system + shared
        for block in (blocks[-1:] + blocks[-2::-LOOK_BACK_BLOCKS])[:BREAKPOINTS]:
            block["cache_control"] = {"type": "ephemeral"}
    pictures = [
        {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}
        for data in request.pictures_in_base64
    ]
    output: dict[str, Any] = {"effort": "low"} if traits.always_thinks else {}
    if request.schema:
        output["format"] = {"type": "json_schema", "schema": schema_for(request.schema, "anthropic")}
    # Queries count as output, and a model whose thinking is off may still think between searches.
    unseen_tokens = THINKING_TOKENS if request.searches else traits.thinking_tokens
    return {
        "model": request.model.name,
        "max_tokens": request.max_tokens + unseen_tokens,
        "system": system or anthropic.omit,
        "messages": [{"role": "user", "content": shared + pictures + own}],
        "thinking": {"type": traits.thinking_off} if traits.thinking_off else anthropic.omit,
        "output_config": output or anthropic.omit,
    }


def _blocks(*texts: str) -> list[dict[str, Any]]:
    return [{"type": "text", "text": text} for text in texts if text.strip()]  # a blank block is a 400


def _json_or_text(data: str) -> object:
    with suppress(json.JSONDecodeError):
        return json.loads(data)
    return data


def _record(event: Any, attempt: Attempt) -> None:
    match event:
        case {"type": "content_block_delta", "delta": dict(delta)}:
            attempt.on_begin()
            if delta.get("type") == "text_delta":
                attempt.add(delta.get("text") or "")
        case {"type": "message_start", "message": dict(message)}:
            attempt.usage = _overwritten(Usage(), message.get("usage") or {})
        case {"type": "message_delta", "delta": dict(delta)}:
            attempt.usage = _overwritten(attempt.usage or Usage(), event.get("usage") or {})
            if (reason := delta.get("stop_reason")) == OFF_SCHEMA:
                raise attempt.off_schema()
            if reason:
                attempt.stop = STOPS.get(reason, "end")


def _overwritten(usage: Usage, reported: dict[str, Any]) -> Usage:
    """Counts in a stream are running totals, and one that an event leaves out has not changed."""

    def latest(name: str, before: int) -> int:
        count: int | None = reported.get(name)
        return before if count is None else count

    return Usage(
        input_tokens=latest("input_tokens", usage.input_tokens),
        cache_read_tokens=latest("cache_read_input_tokens", usage.cache_read_tokens),
        cache_write_tokens=latest("cache_creation_input_tokens", usage.cache_write_tokens),
        output_tokens=latest("output_tokens", usage.output_tokens),
        searches=(reported.get("server_tool_use") or {}).get("web_search_requests") or usage.searches,
    )
