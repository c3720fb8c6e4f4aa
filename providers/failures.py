"""Tell one failure from another, and say what to do about each."""

import re

from providers.endpoints import KEY_VARIABLES, URL_VARIABLES, Endpoint
from providers.types import Failure, Model, Vendor

VENDOR_NAMES: dict[Vendor, str] = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "gemini": "Gemini",
    "local": "The local server",
}
AGENCY_SETTINGS = "Settings › Models and limits"
ADVICE: dict[Failure, str] = {
    "bad_key": "{who} did not accept the key. Put a valid one in {key_variable}.",
    "forbidden": (
        "{who} does not let this key use {model}. Check its permissions, or change {models_variable}."
    ),
    "unpaid": "{who} wants payment before it answers. Add credit, or correct the billing details.",
    "quota": "{who} says that the account's quota or spend limit is used up. Raise it, or let it reset.",
    "unknown_model": (
        "{who} has no model called {model}: it may be retired or misspelt. "
        "Name a current one in {models_variable}, and check {url_variable} if it is set."
    ),
    "prompt_too_long": (
        "The prompt is too long for {model}. Shorten the brief, or use a model with a larger context."
    ),
    "prompt_shortened": (
        "{who} read only part of the prompt, so the reply cannot be trusted. Give {model} a larger context."
    ),
    "over_allowance": (
        "{who} allows this key fewer tokens a minute than one call to {model} needs. "
        "Raise the account's rate limit, or shorten the brief."
    ),
    "rejected": "{who} rejected the request. Check that {model} supports streaming and JSON schemas.",
    "rate_limit": "{who} is limiting the rate of calls. Try again shortly, or lower OBELUS_CONCURRENCY.",
    "overloaded": "{who} is overloaded. Try again in a few minutes.",
    "server_error": "{who} had an error of its own. Try again, and check its status if this goes on.",
    "unreachable": "{who} could not be reached at {host}. Check the network, and {url_variable} if set.",
    "overran": (
        "{who} kept the call open past its time limit without finishing. "
        "Try again, or raise OBELUS_STALL_SECONDS if {model} is that slow."
    ),
    "stall": (
        "{who} sent nothing for {stall_seconds:g} seconds. "
        "Try again, or raise OBELUS_STALL_SECONDS if {model} is that slow."
    ),
    "cut": "The stream from {model} broke off before the reply was finished. Try again.",
    "off_schema": "{who} could not keep {model} to the shape of reply that was asked for. Try again.",
    "cannot_search": "{model} cannot search the web. Turn research off, or use a recent Claude or GPT.",
    "search_failed": "{who} could not search the web. Try again in a few minutes, or turn research off.",
}
DETAIL_CHARACTERS = 300  # a vendor's explanation fits; a proxy's page of HTML does not

# Looked for in the whole body of an error: vendors nest their codes differently, and Gemini sends a list.
SIGNS: dict[Failure, str] = {
    "unpaid": r"credit[ _]balance|billing_error|billing_not_active",  # before quota, which is its type
    "quota": r"insufficient_quota|spend_limit|billing_hard_limit|usage limits|usage_limit_exceeded|PerDay",
    "bad_key": r"API_KEY_INVALID|valid API key|API key not valid|API key expired",  # Gemini's is a 400
    "forbidden": (
        r"organization_on_hold|inference_geo_required|data_residency_mismatch"
        r"|cmek_(key_disabled|key_network_blocked|not_approved)"
    ),
    "server_error": r"storage_not_ready|cmek_(key_unreachable|context_unavailable)",
    "over_allowance": r"Request too large for",  # a 429 that no waiting mends
    "prompt_too_long": (
        r"prompt is too long|context[ _](length|size|window)|exceeds the maximum number of tokens"
    ),
}
# An error inside a stream has no status of its own, so its type or code stands for one.
SIGNS_IN_A_STREAM: dict[Failure, str] = {
    "overloaded": r"(?i:overloaded)|UNAVAILABLE",
    "rate_limit": r"rate_limit|RESOURCE_EXHAUSTED",
    "bad_key": r"authentication_error",
    "forbidden": r"permission_error",
    "unknown_model": r"not_found_error",
    "rejected": r"invalid_(request_error|prompt)|_policy|image_|_image",
}
BY_STATUS: dict[int, Failure] = {
    401: "bad_key",
    402: "unpaid",
    403: "forbidden",
    404: "unknown_model",
    408: "server_error",
    409: "server_error",  # a lock timed out
    413: "prompt_too_long",
    429: "rate_limit",
    503: "overloaded",
    529: "overloaded",
}


def classify(status: int, body: object) -> Failure:
    """Name an error that the server reported. One that came in mid-stream has the status 200."""
    said = str(body)
    signs = [*SIGNS.items(), *(SIGNS_IN_A_STREAM.items() if status == 200 else ())]
    if named := next((kind for kind, sign in signs if re.search(sign, said)), BY_STATUS.get(status)):
        return named
    return "rejected" if 300 <= status < 500 else "server_error"


def vendor_message(body: object) -> str:
    match body:
        case [inner, *_] | {"error": inner} | {"message": inner}:
            return vendor_message(inner)
        case _:
            return str(body or "")


def explain(kind: Failure, model: Model, endpoint: Endpoint, detail: str) -> str:
    advice = ADVICE[kind].format(
        who=VENDOR_NAMES["local" if endpoint.self_hosted else model.vendor],
        model=model.name,
        host=endpoint.host,
        stall_seconds=endpoint.stall_seconds,
        key_variable=AGENCY_SETTINGS if endpoint.has_agency_key else KEY_VARIABLES[model.vendor],
        models_variable=AGENCY_SETTINGS if endpoint.has_agency_key else "OBELUS_MODELS",
        url_variable=URL_VARIABLES[model.vendor],
    )
    # Servers quote the key that they refuse, sometimes only in part, where no search would find it.
    if kind == "bad_key" or not detail:
        return advice
    without_key = re.sub(rf"(?<!\w){re.escape(endpoint.key)}(?!\w)", "[key]", detail)
    return f"{advice} ({' '.join(without_key.split())[:DETAIL_CHARACTERS]})"
