"""Orchestrators and Prometheus call a machine by its own address, which Obelus cannot know."""

from django.http import HttpRequest, HttpResponse

from operations.timing import Handler

ASKED_FROM_INSIDE = ("/livez", "/readyz", "/metrics")  # none of which makes a link or reads a cookie


def under_any_name(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in ASKED_FROM_INSIDE:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
