"""Every failure as one shape: `{"error": {"code", "message", "fields"}}`."""

import logging
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation, TooManyFieldsSent
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings

from accounts.api.limits import TooOften
from accounts.errors import Forbidden, NotFound, Refused

MOST_FIELDS = 20  # enough to mend a request by; a hostile one could have thousands wrong
REFUSALS = {NotFound: (404, "not_found"), Forbidden: (403, "forbidden"), Refused: (400, "refused")}

logger = logging.getLogger(__name__)


def handle_error(error: Exception, context: Any) -> Response:
    match error:
        case Refused():
            status, code = next(shown for kind, shown in REFUSALS.items() if isinstance(error, kind))
            return _failure(status, code, str(error))
        case exceptions.ValidationError():
            fields = dict(list(_faults(error.detail))[:MOST_FIELDS])
            message = " ".join(f"{name}: {fault}" for name, fault in fields.items())
            return _failure(400, "invalid", message, fields)
        case exceptions.AuthenticationFailed():
            response = _failure(401, "unauthenticated", str(error))
            response["WWW-Authenticate"] = "Bearer"
            return response
        case TooOften():
            response = _failure(429, "rate_limited", str(error))
            response["Retry-After"] = error.wait_seconds
            return response
        case exceptions.UnsupportedMediaType():
            return _failure(415, error.default_code, f"{error} Send `Content-Type: application/json`.")
        case exceptions.APIException():
            return _failure(error.status_code, error.default_code, str(error))
        case RequestDataTooBig():
            return _failure(
                413, "too_large", f"A body has at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
            )
        case TooManyFieldsSent():
            most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            return _failure(413, "too_large", f"A form or a query has at most {most:,} fields.")
        case SuspiciousOperation():
            return _failure(400, "parse_error", str(error))
    logger.error("An API request failed", exc_info=error)
    return _failure(500, "server_error", "Obelus failed. The cause is in the server's log.")


def _failure(status: int, code: str, message: str, fields: dict[str, str] | None = None) -> Response:
    return Response({"error": {"code": code, "message": message, "fields": fields or {}}}, status)


def _faults(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """DRF's tree of errors, as one message for each dotted path."""
    if isinstance(detail, list) and detail and isinstance(detail[0], str):
        yield ".".join(path) or "body", detail[0]
        return
    for key, below in detail.items() if isinstance(detail, dict) else enumerate(detail):
        yield from _faults(below, path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(key)))
