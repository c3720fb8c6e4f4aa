"""The prompt cache: which part of a prompt is read, which written, and which paid for in full."""

import hashlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from providers.simulator.calls import Call
from providers.traits import traits_of
from providers.types import Usage, estimate_tokens


@dataclass(frozen=True)
class Lookup:
    usage: Usage
    entries: list[bytes]  # to be stored, or refreshed, when the reply begins
    lifetime_seconds: float


class PromptCache:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._expiries: dict[bytes, float] = {}
        self._sweep_at = 0.0

    def look_up(self, call: Call) -> Lookup:
        minimum, now = traits_of(call.model).cache_minimum_tokens, self._clock()
        prefix = hashlib.sha256(json.dumps([call.model, call.cache.settings]).encode())
        tokens = read = cached = 0
        entries = []
        for position, block in enumerate(call.blocks):
            prefix.update(f"{block.role} {len(block.text)} {block.text}".encode(errors="surrogatepass"))
            tokens += estimate_tokens(block.text)
            found = position in call.cache.reads and self._expiries.get(prefix.digest(), now) > now
            if found:
                read = tokens
            if found or (position in call.cache.writes and tokens >= minimum):
                cached = tokens
                entries.append(prefix.digest())
        written = cached - read if call.cache.bills_writes else 0
        return Lookup(Usage(tokens - read - written, read, written), entries, call.cache.lifetime_seconds)

    def store(self, lookup: Lookup) -> None:
        now = self._clock()
        if now >= self._sweep_at:
            self._expiries = {entry: expiry for entry, expiry in self._expiries.items() if expiry > now}
            self._sweep_at = now + lookup.lifetime_seconds
        self._expiries |= dict.fromkeys(lookup.entries, now + lookup.lifetime_seconds)
