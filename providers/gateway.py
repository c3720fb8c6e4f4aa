"""The way to a model: wait for a turn, then make one streamed attempt."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from providers.access import OPERATOR, Access
from providers.endpoints import (
    KEY_VARIABLES,
    URL_VARIABLES,
    Endpoint,
    ProfileError,
    find_endpoint,
    simulator_pace,
)
from providers.headers import allowances
from providers.places import Places
from providers.prices import cost_usd
from providers.profiles import Profile
from providers.simulator import Answer, Simulator
from providers.throttle import Throttle, Throttles, Ticket, needs_of
from providers.types import Model, ProviderError, Reply, Request, Usage

if TYPE_CHECKING:
    from providers.attempt import Adapter

OnText = Callable[[str], object]
Send = Callable[[OnText], Awaitable[Reply]]


@dataclass
class Lane:
    """What all calls with one key share: a client, and a number of places."""

    endpoint: Endpoint
    adapter: Adapter
    places: Places

    async def send(
        self,
        request: Request,
        throttle: Throttle,
        ticket: Ticket,
        on_begin: Callable[[], object],
        on_text: OnText,
    ) -> Reply:
        from providers.attempt import Attempt

        def read(headers: Mapping[str, str]) -> None:
            throttle.read(ticket, allowances(headers))

        @cache  # an adapter says so with every chunk
        def begin() -> None:
            throttle.taken()
            self.places.hand_out()
            on_begin()

        attempt = Attempt(request, self.endpoint, on_text, begin, read)
        try:
            attempt.check_request()
            async with asyncio.timeout(self.endpoint.longest_call_seconds):
                await self.adapter.stream(attempt)
            return attempt.reply()
        except TimeoutError:
            raise attempt.overran() from None
        except ProviderError as error:
            if error.kind == "rate_limit":
                throttle.pause(error.wait_seconds(1))
                throttle.narrow()
            elif error.kind == "overloaded" and error.retry_after_seconds:
                throttle.pause(error.retry_after_seconds)
            raise
        finally:
            on_begin()  # whatever happened, siblings have nothing more to wait for


class Gateway:
    """One for each event loop."""

    def __init__(self, env: Mapping[str, str], answer: Answer) -> None:
        self.throttles = Throttles()  # for its owner to exchange with other gateways
        self._env = env
        self._answer = answer
        self._simulator: Simulator | None = None
        self._lanes: dict[Endpoint, Lane] = {}
        self._routes: dict[tuple[Model, bool, Access], Lane] = {}
        self._leaders: dict[Hashable, asyncio.Event] = {}
        # An SDK takes a second to import, which would freeze every stream on the loop. A single thread also
        # means that nothing is opened twice, and that `close` comes after whatever was being opened.
        self._opener = ThreadPoolExecutor(max_workers=1, thread_name_prefix="gateway")

    @asynccontextmanager
    async def slot(
        self, request: Request, profile: Profile, access: Access = OPERATOR, agency: Hashable = None
    ) -> AsyncIterator[Send]:
        """Wait until `request` may go, and give the function that sends it. Only sending can fail."""
        try:
            lane = await self._lane(request.model, profile.built_in_simulator, access)
        except ProfileError as error:  # a run pinned its models, and this process lacks their settings
            yield partial(_fail, str(error))
            return
        throttle = self.throttles[lane.endpoint.fingerprint(request.model)]
        needs, was_sent = needs_of(request), False
        place = lane.places.one_for(agency, throttle, needs)
        # In this order, so that no sibling holds the place that its leader is waiting for.
        async with self._after_leader(request, lane) as on_begin, place as ticket:

            def send(on_text: OnText) -> Awaitable[Reply]:
                nonlocal was_sent
                was_sent = True
                return lane.send(request, throttle, ticket, on_begin, on_text)

            try:
                yield send
            finally:
                if not was_sent:
                    throttle.give_back(needs)

    async def close(self) -> None:
        await asyncio.wrap_future(self._opener.submit(self._stop_simulator))
        self._routes.clear()
        while self._lanes:
            await self._lanes.popitem()[1].adapter.close()

    @asynccontextmanager
    async def _after_leader(self, request: Request, lane: Lane) -> AsyncIterator[Callable[[], object]]:
        """A cache entry can be read only once its request streams, so one sibling goes first."""
        begun = asyncio.Event()
        prefix = (
            lane.endpoint,
            request.model,
            request.system,
            request.shared,
            request.schema,
            request.searches,
        )
        leader = self._leaders.setdefault(prefix, begun) if request.cache else None
        try:
            if leader and leader is not begun:
                await leader.wait()
            yield begun.set
        finally:
            if leader is begun:
                begun.set()
                del self._leaders[prefix]

    async def _lane(self, model: Model, simulated: bool, access: Access) -> Lane:
        route = (model, simulated, access)
        if route not in self._routes:
            self._routes[route] = await asyncio.wrap_future(self._opener.submit(self._open, *route))
        return self._routes[route]

    def _open(self, model: Model, simulated: bool, access: Access) -> Lane:
        if simulated:
            endpoint = find_endpoint(model, self._simulator_env(model))
        else:
            endpoint = access.endpoint(model, self._env)
        if endpoint not in self._lanes:
            adapter = _adapter(endpoint, use_proxies=not simulated)
            self._lanes[endpoint] = Lane(endpoint, adapter, Places(endpoint.concurrency))
            cost_usd(model, Usage())  # loads the price list here, and not on the loop after the first reply
        return self._lanes[endpoint]

    def _simulator_env(self, model: Model) -> Mapping[str, str]:
        if self._simulator is None:
            self._simulator = Simulator(self._answer, simulator_pace(self._env), keep_requests=False).start()
        url = self._simulator.url + ("" if model.vendor == "anthropic" else "/v1")
        return {**self._env, URL_VARIABLES[model.vendor]: url, KEY_VARIABLES[model.vendor]: ""}

    def _stop_simulator(self) -> None:
        if self._simulator:
            self._simulator.stop()
            self._simulator = None


def _adapter(endpoint: Endpoint, *, use_proxies: bool) -> Adapter:
    if endpoint.vendor == "anthropic":
        from providers.anthropic_adapter import AnthropicAdapter

        return AnthropicAdapter(endpoint, use_proxies=use_proxies)
    from providers.openai_adapter import OpenAIAdapter

    return OpenAIAdapter(endpoint, use_proxies=use_proxies)


async def _fail(message: str, on_text: OnText) -> Reply:
    raise ProviderError(message, "missing_key")
