"""The ways in which vendors and models go wrong."""

import re
from collections.abc import Callable
from typing import Literal, get_args

from providers.simulator.calls import ApiError

FaultKind = Literal[
    "error",
    "rate_limit",
    "overloaded",
    "overloaded_mid_stream",
    "bad_key",
    "quota",
    "unknown_model",
    "prompt_too_long",
    "cut",
    "silence",
    "truncate",
    "refuse",
    "nonsense",
    "empty",
    "fenced",
    "bare_numbers",
    "wrong_ids",
    "search_error",
    "pause",
]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)

OVERLOADED = ApiError(529, "overloaded_error", "server_overloaded", "Overloaded")
ERRORS: dict[FaultKind | None, ApiError] = {
    "error": ApiError(500, "api_error", "server_error", "The simulator was told to fail."),
    "rate_limit": ApiError(429, "rate_limit_error", "rate_limit_exceeded", "Too many requests this minute."),
    "overloaded": OVERLOADED,
    "bad_key": ApiError(401, "authentication_error", "invalid_api_key", "The key is not recognised."),
    "quota": ApiError(429, "rate_limit_error", "insufficient_quota", "This month's allowance is spent."),
    "unknown_model": ApiError(404, "not_found_error", "model_not_found", "There is no such model."),
    "prompt_too_long": ApiError(
        400, "invalid_request_error", "context_length_exceeded", "prompt is too long"
    ),
}

# {A4|EUR 14} or {= B2 / A4|about 25,000}. It holds no quotation mark, unlike a JSON object.
REFERENCE = re.compile(r'\{([^{}|"]+)\|([^{}"]*)\}')
ENTRY_ID = re.compile(r"\b([A-Z])(\d+)\b")
UNUSED_IDS_FROM = 900  # no register grows so long


def _half(text: str) -> str:
    return text[: len(text) // 2]


def _with_wrong_ids(reference: re.Match[str]) -> str:
    target = ENTRY_ID.sub(lambda entry: f"{entry[1]}{int(entry[2]) + UNUSED_IDS_FROM}", reference[1])
    return f"{{{target}|{reference[2]}}}"


DISTORTIONS: dict[FaultKind | None, Callable[[str], str]] = {
    "overloaded_mid_stream": _half,
    "cut": _half,
    "silence": _half,
    "truncate": _half,
    "refuse": lambda text: "I cannot help with this request.",
    "nonsense": lambda text: "Marmalade, said the lighthouse, and went on counting its umbrellas.",
    "empty": lambda text: "",
    "fenced": lambda text: f"Here is what you asked for:\n\n```json\n{text}\n```\n\nI hope that this helps.",
    "bare_numbers": lambda text: REFERENCE.sub(r"\2", text),
    "wrong_ids": lambda text: REFERENCE.sub(_with_wrong_ids, text),
}
