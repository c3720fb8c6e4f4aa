"""Where each vendor is reached and on what terms, as the environment has it."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from providers.traits import traits_of
from providers.types import Model, Vendor

KEY_VARIABLES: dict[Vendor, str] = {
    "anthropic": "ANTHROPIC_API_KEY",
    "openai": "OPENAI_API_KEY",
    "gemini": "GEMINI_API_KEY",
    "local": "OBELUS_LOCAL_KEY",
}
URL_VARIABLES: dict[Vendor, str] = {
    "anthropic": "ANTHROPIC_BASE_URL",
    "openai": "OPENAI_BASE_URL",
    "gemini": "GEMINI_BASE_URL",
    "local": "OBELUS_LOCAL_URL",
}
VENDOR_URLS: dict[Vendor, str] = {
    "anthropic": "https://api.anthropic.com",
    "openai": "https://api.openai.com/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
}
NO_KEY = "no-key-needed"  # the SDKs insist on a key, even for a server that wants none

STALL_SECONDS = 120  # a GPT model sends nothing while it thinks: twice its 4,000 tokens at 80 a second
LOCAL_STALL_SECONDS = 600  # a CPU reads 100 tokens a second in silence: four prompts of 15,000 at once
STALLS_IN_A_CALL = 5  # ten minutes: three times the longest reply, with its thinking, at the slowest pace
CONCURRENCY = 32  # the widest fan-out, ten sections, for three runs at once
LOCAL_CONCURRENCY = 4  # the slots of a llama.cpp server; calls beyond them would queue in silence
PACE = 0.1  # slow enough to watch, and a debate still ends in seconds


class ProfileError(Exception):
    """The environment does not say which models to call, or how. The message says what to set."""


@dataclass(frozen=True)
class Endpoint:
    vendor: Vendor
    url: str = field(repr=False)  # may hold a proxy's password
    key: str = field(repr=False)
    stall_seconds: float
    concurrency: int
    self_hosted: bool  # llama.cpp, Ollama or vLLM, whichever variable points at it
    has_agency_key: bool = False  # and not the operator's

    @property
    def longest_call_seconds(self) -> float:
        return self.stall_seconds * STALLS_IN_A_CALL

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def fingerprint(self, model: Model) -> str:
        """Names a rate limit without giving the key away. Vendors keep one for each model."""
        return hashlib.sha256(ascii((self.host, self.key, model.name)).encode()).hexdigest()


def setting(env: Mapping[str, str], name: str) -> str:
    """A blank variable counts as unset, as compose files and CI often leave them."""
    return env.get(name, "").strip()


def find_endpoint(model: Model, env: Mapping[str, str]) -> Endpoint:
    vendor = model.vendor
    key, own_url = setting(env, KEY_VARIABLES[vendor]), setting(env, URL_VARIABLES[vendor])
    if vendor == "local" and not own_url:
        raise ProfileError(
            f"{model} needs its server's address. Set OBELUS_LOCAL_URL, for example to http://127.0.0.1:8080/v1."
        )
    if not key and not own_url:
        raise ProfileError(f"{model} needs a key. Set {KEY_VARIABLES[vendor]}.")
    if not (key.isascii() and key.isprintable()):
        raise ProfileError(f"{KEY_VARIABLES[vendor]} holds a character that no key has. Copy the key again.")
    self_hosted = vendor == "local" or (bool(own_url) and not traits_of(model.name).listed)
    stall_seconds = _number(
        env, "OBELUS_STALL_SECONDS", LOCAL_STALL_SECONDS if self_hosted else STALL_SECONDS
    )
    concurrency = _number(env, "OBELUS_CONCURRENCY", LOCAL_CONCURRENCY if self_hosted else CONCURRENCY)
    url = _checked_url(own_url, vendor) if own_url else VENDOR_URLS[vendor]
    return Endpoint(vendor, url, key or NO_KEY, stall_seconds, math.ceil(concurrency), self_hosted)


def simulator_pace(env: Mapping[str, str]) -> float:
    return _number(env, "OBELUS_PACE", PACE, may_be_zero=True)


def is_web_address(url: str) -> bool:
    if not url.isprintable() or url != url.strip():  # urlsplit would quietly drop such characters
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _checked_url(url: str, vendor: Vendor) -> str:
    if not is_web_address(url):
        raise ProfileError(
            f"{URL_VARIABLES[vendor]} is not a web address. Write it as http://HOST:PORT/PATH."
        )
    # Local servers announce themselves by host and port, and all serve this protocol under /v1.
    return f"{url.rstrip('/')}/v1" if vendor == "local" and not urlsplit(url).path.strip("/") else url


def _number(env: Mapping[str, str], name: str, default: float, *, may_be_zero: bool = False) -> float:
    try:
        value = float(setting(env, name) or default)
    except ValueError:
        value = math.nan
    if not (0 < value < math.inf or (may_be_zero and value == 0)):
        wanted = "zero or more" if may_be_zero else "a number above zero"
        raise ProfileError(f"{name} is {env[name]!r}. Set it to {wanted}, or unset it.")
    return value
