from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse

from accounts.security.log import log_event
from accounts.security.sessions import keep_alive

Handler = Callable[[HttpRequest], HttpResponse]

REFUSALS = (400, 401, 403, 404, 413, 429)  # another agency's object is a 404


def never_stored(get_response: Handler) -> Handler:
    """Static files are answered before this. Any other reply may be private, so no cache may keep it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Cache-Control"] = "private, no-store"
        media_type = response.get("Content-Type", "")
        if media_type.startswith("text/") and "charset" not in media_type:
            response["Content-Type"] = f"{media_type}; charset=utf-8"
        return response

    return middleware


def watched(get_response: Handler) -> Handler:
    """Puts off the idle time-out of a session that is in use, and logs each refusal by a route of ours."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        user_id = request.session.get(SESSION_KEY) if request.session.accessed else None
        if user_id:
            keep_alive(request.session)
        if response.status_code in REFUSALS and request.resolver_match:
            actor = getattr(request, "auth", None)  # the API's
            who = {"user_id": actor.user_id, "key_id": actor.key_id} if actor else {"user_id": user_id}
            log_event("request.refused", request, status=response.status_code, method=request.method, **who)
        return response

    return middleware
