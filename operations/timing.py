"""How long this process takes to answer. It is the one figure that PostgreSQL does not have."""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

Handler = Callable[[HttpRequest], HttpResponse]

REQUESTS = Histogram(
    "obelus_http_request_seconds",
    "Time to the start of a reply, in the web process that was scraped.",
    ["route", "status"],
    buckets=(0.025, 0.1, 0.25, 1, 5),
    registry=None,
)


def timed(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        route = f"/{request.resolver_match.route}" if request.resolver_match else "none"
        REQUESTS.labels(route, f"{response.status_code // 100}xx").observe(time.perf_counter() - started)
        return response

    return middleware
