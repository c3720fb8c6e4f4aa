"""What a vendor's list of models says of one. Asking costs nothing, and tries the key too."""

from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, Literal, NamedTuple

import anthropic
import openai

from providers.endpoints import Endpoint
from providers.openai_adapter import own_headers
from providers.types import Model

State = Literal["offered", "deprecated", "retired", "unknown", "bad_key", "forbidden", "unreachable"]

PATIENCE_SECONDS = 10
STATES: dict[int, State] = {
    HTTPStatus.BAD_REQUEST: "bad_key",  # as Gemini answers one
    HTTPStatus.UNAUTHORIZED: "bad_key",
    HTTPStatus.FORBIDDEN: "forbidden",
    HTTPStatus.NOT_FOUND: "unknown",
}


class Listing(NamedTuple):
    state: State
    retires_on: str = ""


def look_up(model: Model, endpoint: Endpoint) -> Listing:
    terms: dict[str, Any] = {"api_key": endpoint.key, "base_url": endpoint.url, "timeout": PATIENCE_SECONDS}
    terms["max_retries"] = 0
    try:
        if model.vendor == "anthropic":
            return _at_anthropic(model.name, terms)
        return _at_openai(model.name, terms | {"default_headers": own_headers(endpoint)})
    except (anthropic.APIStatusError, openai.APIStatusError) as error:
        return Listing(STATES.get(error.status_code, "unreachable"))
    except (anthropic.APIError, openai.APIError):
        return Listing("unreachable")


def _at_anthropic(name: str, terms: dict[str, Any]) -> Listing:
    with anthropic.Anthropic(**terms) as client:
        found = client.models.retrieve(name)
    if not isinstance(found, anthropic.types.ModelInfo):  # the SDK hands a web page over as text
        return Listing("unreachable")
    if found.lifecycle in ("deprecated", "retired"):
        return Listing(found.lifecycle, f"{found.retires_at:%Y-%m-%d}" if found.retires_at else "")
    return Listing("offered")


def _at_openai(name: str, terms: dict[str, Any]) -> Listing:
    with openai.OpenAI(**terms) as client:
        found = client.models.retrieve(name)
    if not isinstance(found, openai.types.Model):
        return Listing("unreachable")
    if day := found.shutdown_date:
        return Listing("retired" if day < f"{datetime.now(UTC):%Y-%m-%d}" else "deprecated", day)
    return Listing("offered")
