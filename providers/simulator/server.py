"""The simulator's HTTP side: from a request to a paced reply."""

from __future__ import annotations

import asyncio
import logging
import socket
import time
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import unquote

from aiohttp import web

from providers.simulator.anthropic_wire import AnthropicWire
from providers.simulator.calls import ApiError, Call, Json, Outcome, Rejected, Search, Wire
from providers.simulator.faults import DISTORTIONS, ERRORS, OVERLOADED, FaultKind
from providers.simulator.generic import generic_reply
from providers.simulator.models import describe_model
from providers.simulator.openai_wire import OpenAIWire
from providers.simulator.questions import Question
from providers.simulator.responses_wire import ResponsesWire
from providers.simulator.script import Received
from providers.simulator.web import invented_results, subject_of
from providers.types import (
    CHARACTERS_PER_TOKEN,
    PICTURE_TOKENS,
    SIMULATED_HEADER,
    STEP_HEADER,
    Stop,
    Usage,
    estimate_tokens,
)

if TYPE_CHECKING:
    from providers.simulator.simulator import Simulator

logger = logging.getLogger(__name__)

# Seconds to the first token, and tokens a second. Assumptions: no vendor was timed.
SPEEDS = {"opus": (2.0, 50), "sonnet": (1.2, 55), "haiku": (0.6, 110)}
OTHER_SPEED = (0.8, 80)
SEARCH_SECONDS = 2  # likewise
CHUNK_CHARACTERS = 10 * CHARACTERS_PER_TOKEN
RATE_LIMIT_SECONDS = 2  # at pace 1; long enough to be seen in a live view
PING_SECONDS = 0.05  # also how soon a released hold is noticed
LARGEST_REQUEST_BYTES = 32 * 2**20  # Anthropic's limit
SHUTDOWN_SECONDS = 0.01  # open replies are simply cut; aiohttp reads 0 as no limit

STOPS: dict[FaultKind | None, Stop] = {"truncate": "truncated", "refuse": "refused"}


def speed_of(model: str) -> tuple[float, int]:
    return next((speed for family, speed in SPEEDS.items() if family in model), OTHER_SPEED)


async def serve(simulator: Simulator, listener: socket.socket, stopping: Future[None]) -> None:
    app = web.Application(client_max_size=LARGEST_REQUEST_BYTES)
    app.router.add_post("/v1/messages", partial(_handle, simulator, AnthropicWire))
    app.router.add_post("/v1/chat/completions", partial(_handle, simulator, OpenAIWire))
    app.router.add_post("/v1/responses", partial(_handle, simulator, ResponsesWire))
    app.router.add_get("/v1/models/{name:.+}", partial(describe_model, simulator))
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=SHUTDOWN_SECONDS, access_log=None)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=socket.SOMAXCONN).start()
    await asyncio.wrap_future(stopping)
    await runner.cleanup()


async def _handle(simulator: Simulator, protocol: type[Wire], request: web.Request) -> web.StreamResponse:
    wire = protocol({})
    try:
        body = await request.json()
        wire = protocol(body)
        call = wire.read()
        exchange = Exchange(simulator, request, wire, call, body)
    except Rejected as error:
        return _error_response(wire, _invalid(str(error)))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return _error_response(wire, _invalid(f"The body is not a request in this protocol: {error!r}"))
    return await exchange.respond()


def _invalid(message: str) -> ApiError:
    return ApiError(400, "invalid_request_error", "invalid_request", message)


def _headers(retry_after_seconds: float = 0) -> dict[str, str]:
    # Even a stream says when to retry, so that nobody backs off in real time from a fault in mid-stream.
    return {SIMULATED_HEADER: "1", "Retry-After": f"{retry_after_seconds:g}"}


def _error_response(wire: Wire, error: ApiError, retry_after_seconds: float = 0) -> web.Response:
    return web.json_response(wire.error(error), status=error.status, headers=_headers(retry_after_seconds))


class Exchange:
    """One valid request, and its reply."""

    def __init__(
        self, simulator: Simulator, request: web.Request, wire: Wire, call: Call, body: Json
    ) -> None:
        self.simulator, self.request, self.wire, self.call = simulator, request, wire, call
        self.script = (
            simulator.script
        )  # kept, so that a reply which outlives a reset leaves no trace after it
        self.question = Question(
            unquote(request.headers.get(STEP_HEADER, "")), call.prompt, call.model, call.schema
        )
        self.step = self.question.step.split("/", 1)[-1]
        key = request.headers.get("X-Api-Key") or request.headers.get("Authorization", "")
        self.received = Received(
            self.step, call.model, self.question.prompt, body, key.removeprefix("Bearer ")
        )
        self.fault = next((rule.effect for rule in self.script.faults if rule.claim(self.step)), None)
        self.fault = self.fault or self.script.chance(self.received)
        self.first_token_seconds, self.tokens_per_second = speed_of(call.model)
        self.due = time.monotonic()
        self.headers = _headers()

    async def respond(self) -> web.StreamResponse:
        if self.simulator.keep_requests:
            self.script.requests.append(self.received)
        if error := ERRORS.get(self.fault):
            asked = RATE_LIMIT_SECONDS * self.simulator.pace if self.fault == "rate_limit" else 0
            return _error_response(self.wire, error, asked)
        lookup = self.script.cache.look_up(self.call)
        if limit := self.script.rate_limit:
            admission = limit.admit(self.received.key, self.call, lookup.usage)
            self.headers |= admission.headers
            if admission.wait_seconds:
                refusal = _error_response(self.wire, ERRORS["rate_limit"], admission.wait_seconds)
                refusal.headers.update(admission.headers)
                return refusal
        try:
            outcome = self._compose(lookup.usage)
        except Exception as error:  # a bug in the owner's answer, which no retry would mend
            logger.exception("The simulator could not answer %r", self.question.step)
            return _error_response(self.wire, _invalid(f"The simulator could not answer: {error!r}"))
        if self.call.may_search or self.call.has_searched:
            outcome = self._researched(outcome)
        self.received.usage, self.received.text = outcome.usage, outcome.text
        await self._take(self.first_token_seconds + (SEARCH_SECONDS if outcome.search else 0))
        self.script.cache.store(lookup)  # only now, so that requests sent together all miss
        return await (self._stream(outcome) if self.call.stream else self._whole(outcome))

    def _compose(self, prompt_usage: Usage) -> Outcome:
        # It cannot see a picture, and must not make up what one says.
        text = None if self.call.pictures else self.simulator.answer(self.question)
        pictured = prompt_usage.input_tokens + PICTURE_TOKENS * self.call.pictures
        if text is None:
            text = generic_reply(self.question)
        for rule in self.script.rewrites:
            if rule.claim(self.step):
                text = rule.effect(text)
        if distort := DISTORTIONS.get(self.fault):
            text = distort(text)
        stop = STOPS.get(self.fault, "end")
        if self.call.max_tokens is not None and estimate_tokens(text) > self.call.max_tokens:
            text, stop = text[: self.call.max_tokens * CHARACTERS_PER_TOKEN], "truncated"
        return Outcome(
            text, stop, replace(prompt_usage, input_tokens=pictured, output_tokens=estimate_tokens(text))
        )

    def _researched(self, outcome: Outcome) -> Outcome:
        """A request that may search does so once, and reads the results as input."""
        query = subject_of(self.call)
        told = (rule.effect for rule in self.script.findings if rule.claim(self.step))
        results = next(told, invented_results(query))
        if not self.call.may_search:
            return replace(outcome, cited=results)
        if self.fault == "search_error":
            cited = results if self.call.has_searched else ()
            return replace(outcome, search=Search(query, (), failed=True), cited=cited)
        read = sum(estimate_tokens(result.title + result.excerpt) for result in results)
        usage, search = outcome.usage + Usage(input_tokens=read, searches=1), Search(query, results)
        if self.fault == "pause" and self.wire.can_pause:
            return Outcome(
                "", "end", replace(usage, output_tokens=estimate_tokens(query)), search, paused=True
            )
        return replace(outcome, usage=usage, search=search, cited=results)

    async def _whole(self, outcome: Outcome) -> web.StreamResponse:
        await self._wait_while_held(None)
        await self._take(outcome.usage.output_tokens / self.tokens_per_second)
        if self.fault == "overloaded_mid_stream":
            return _error_response(self.wire, OVERLOADED)
        if await self._broke_off():
            return web.Response()
        self._finish()
        return web.json_response(self.wire.whole(outcome), headers=self.headers)

    async def _stream(self, outcome: Outcome) -> web.StreamResponse:
        response = web.StreamResponse(headers=self.headers | {"Content-Type": "text/event-stream"})
        chunks = [
            outcome.text[at : at + CHUNK_CHARACTERS] for at in range(0, len(outcome.text), CHUNK_CHARACTERS)
        ]
        try:
            await response.prepare(self.request)
            await response.write(self.wire.opening(outcome).encode())
            for index, chunk in enumerate(chunks or [""]):
                await response.write(self.wire.delta(chunk, outcome).encode())
                if index == 0:
                    await self._wait_while_held(response)
                await self._take(estimate_tokens(chunk) / self.tokens_per_second)
            if self.fault == "overloaded_mid_stream":
                await response.write(self.wire.interruption(OVERLOADED).encode())
            elif not await self._broke_off():
                self._finish()  # first, or the client could have its reply before the record does
                await response.write(self.wire.closing(outcome).encode())
        except ConnectionError:
            logger.debug("The client left during %r", self.question.step)
        return response

    async def _broke_off(self) -> bool:
        if self.fault == "silence":
            await asyncio.Event().wait()  # until the client hangs up, which cancels this handler
        if self.fault == "cut" and self.request.transport:
            self.request.transport.close()
        return self.fault == "cut"

    async def _wait_while_held(self, stream: web.StreamResponse | None) -> None:
        for hold in [rule.effect for rule in self.script.holds if rule.claim(self.step)]:
            hold.reached.set()
            while not hold.released.is_set():
                if stream is not None:
                    await stream.write(self.wire.ping().encode())
                await asyncio.sleep(PING_SECONDS)
                self.due = time.monotonic()

    async def _take(self, seconds: float) -> None:
        """Sleep towards a running deadline, so that the overshoot of many short sleeps does not add up."""
        self.due += seconds * self.simulator.pace
        await asyncio.sleep(self.due - time.monotonic())

    def _finish(self) -> None:
        self.received.is_finished = True
        if self.simulator.keep_requests:
            self.script.finished.append(self.step)
