"""A rate limit as the vendors keep one: for each key and model, a minute's allowance that refills evenly."""

import math
import time
from dataclasses import dataclass, field

from providers.simulator.calls import Call
from providers.types import Usage

MINUTE_SECONDS = 60


@dataclass(frozen=True)
class Admission:
    headers: dict[str, str] = field(default_factory=dict)
    wait_seconds: int = 0  # if the call is refused


@dataclass
class RateLimit:
    per_minute: dict[str, int]  # of "requests" and of "tokens"
    left: float  # the share of each allowance that is unused at first
    tells: bool  # whether responses say how much is left
    taken: int = 0
    refused: int = 0
    _levels: dict[tuple[str, str, str], tuple[float, float]] = field(default_factory=dict)

    def admit(self, key: str, call: Call, prompt: Usage) -> Admission:
        now, is_claude = time.monotonic(), call.model.startswith("claude")
        # Anthropic does not count what is read from its cache. OpenAI does, and the room for the reply too.
        tokens = prompt.prompt_tokens + (-prompt.cache_read_tokens if is_claude else call.max_tokens or 0)
        costs, levels, wait_seconds = {"requests": 1, "tokens": tokens}, {}, 0.0
        for name, most in self.per_minute.items():
            level, then = self._levels.get((key, call.model, name), (most * self.left, now))
            levels[name] = min(most, level + (now - then) * most / MINUTE_SECONDS)
            wait_seconds = max(wait_seconds, (costs[name] - levels[name]) * MINUTE_SECONDS / most)
        self.refused += bool(wait_seconds)
        self.taken += not wait_seconds
        headers = {}
        for name, most in self.per_minute.items():
            level = levels[name] - (0 if wait_seconds else costs[name])
            self._levels[key, call.model, name] = level, now
            for fact, value in ("limit", most), ("remaining", math.floor(level)):
                claude = f"anthropic-ratelimit-{name.replace('tokens', 'input-tokens')}-{fact}"
                headers[claude if is_claude else f"x-ratelimit-{fact}-{name}"] = str(value)
        return Admission(headers if self.tells else {}, math.ceil(wait_seconds))
