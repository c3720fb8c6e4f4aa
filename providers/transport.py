"""What both SDKs send through: aiohttp, whose work for each chunk does not grow with the open streams."""

from typing import Any

import aiohttp
import httpx2

from providers.endpoints import Endpoint

CONNECT_SECONDS = 10  # enough for a lost packet or two; a host that takes longer is down
IDLE_SECONDS = 30  # a connection outlasts a stage of a run, and spares the next its handshake
NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)


def timeouts(endpoint: Endpoint) -> httpx2.Timeout:
    # The limit is on each read from the socket, so a ping resets it. The gateway limits the whole call.
    return httpx2.Timeout(endpoint.stall_seconds, connect=CONNECT_SECONDS)


def client_options(endpoint: Endpoint, *, use_proxies: bool) -> dict[str, Any]:
    """For either SDK's `DefaultAioHttpClient`."""
    return {
        "trust_env": use_proxies,
        "limits": httpx2.Limits(max_connections=endpoint.concurrency, keepalive_expiry=IDLE_SECONDS),
        "event_hooks": {"request": [_without_credentials]},
    }


def network_error(error: BaseException | None) -> aiohttp.ClientError | None:
    """aiohttp's own. To one SDK a server that hangs up was never reached, and to the other it timed out."""
    if error is None or isinstance(error, aiohttp.ClientError):
        return error
    return network_error(error.__cause__)


async def _without_credentials(request: httpx2.Request) -> None:
    """Those in an address are in a header by now, and aiohttp refuses to be given both."""
    if request.url.userinfo:
        request.url = request.url.copy_with(userinfo=b"")
