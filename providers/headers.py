"""What a vendor's response says about when to call again."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

LONGEST_WAIT_SECONDS = 600  # a vendor that asks for more is better reported than waited for
RETRY_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")  # Gemini says it in the body alone
# Each allowance is for a minute. The blank is "limit" or "remaining".
ALLOWANCE_HEADERS = {
    "anthropic-ratelimit-requests-{}": "requests",
    "anthropic-ratelimit-input-tokens-{}": "input",
    "anthropic-ratelimit-output-tokens-{}": "output",
    "x-ratelimit-{}-requests": "requests",
    "x-ratelimit-{}-tokens": "tokens",
}


class Allowance(NamedTuple):
    per_minute: float
    left: float


def allowances(headers: Mapping[str, str]) -> dict[str, Allowance]:
    found = {}
    for header, name in ALLOWANCE_HEADERS.items():
        per_minute, left = (_amount(headers.get(header.format(fact))) for fact in ("limit", "remaining"))
        if per_minute and left is not None:
            found[name] = Allowance(per_minute, left)
    return found


def retry_after_seconds(headers: Mapping[str, str], body: object = None) -> float | None:
    after = headers.get("retry-after")
    if (milliseconds := _amount(headers.get("retry-after-ms"))) is not None:
        seconds: float | None = milliseconds / 1000
    elif after is not None:
        seconds = _amount(after) if _amount(after) is not None else _seconds_until(after)
    else:
        seconds = _amount(delay[1]) if (delay := RETRY_DELAY.search(str(body))) else None
    return None if seconds is None else min(seconds, LONGEST_WAIT_SECONDS)


def should_retry(headers: Mapping[str, str]) -> bool | None:
    """Both SDKs put the server's word before its status."""
    return {"true": True, "false": False}.get(headers.get("x-should-retry", ""))


def _amount(text: str | None) -> float | None:
    try:
        value = float(text) if text else -1
    except ValueError:
        return None
    return value if 0 <= value < math.inf else None


def _seconds_until(date: str) -> float | None:
    try:
        seconds = mktime_tz(parts) - time.time() if (parts := parsedate_tz(date)) else 0
    except (ValueError, OverflowError):
        return None
    return seconds if seconds > 0 else None
