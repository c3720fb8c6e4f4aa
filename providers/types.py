"""What is asked of a model, what comes back, and how it can fail."""

from __future__ import annotations

import base64
import math
import random
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from pydantic import BaseModel

Role = Literal["builder", "adversary", "synthesiser", "utility"]
Vendor = Literal["anthropic", "openai", "gemini", "local"]
Stop = Literal["end", "truncated", "refused"]

ROLES: tuple[Role, ...] = get_args(Role)
VENDORS: tuple[Vendor, ...] = get_args(Vendor)

STEP_HEADER = "X-Obelus-Step"
SIMULATED_HEADER = "X-Obelus-Simulated"

CHARACTERS_PER_TOKEN = 4  # the vendors' rule of thumb for English
PICTURE_TOKENS = 2_500  # a page at 1,568 pixels, by Anthropic's rule of 750 pixels a token
LONGEST_BACK_OFF_SECONDS = 60  # rate limits are counted by the minute


def estimate_tokens(text: str) -> int:
    return math.ceil(len(text) / CHARACTERS_PER_TOKEN)


@dataclass(frozen=True)
class Model:
    vendor: Vendor
    name: str

    @classmethod
    def parse(cls, text: str) -> Model:
        """Read "vendor:name". The name may hold colons of its own, as Ollama's do."""
        vendor, _, name = (part.strip() for part in text.partition(":"))
        if vendor not in VENDORS or not name:
            raise ValueError(
                f"{text!r} does not name a model. Write VENDOR:NAME, with one of {', '.join(VENDORS)}."
            )
        return cls(vendor, name)

    @property
    def family(self) -> str:
        """Judged by name, since one vendor's protocol can serve anybody's model."""
        known = (family for family in ("Claude", "GPT", "Gemini") if family.lower() in self.name.lower())
        return next(known, self.name)

    def __str__(self) -> str:
        return f"{self.vendor}:{self.name}"


@dataclass(frozen=True)
class Request:
    model: Model
    step: str  # "strategy/round.2.skeptic"
    system: str
    shared: tuple[str, ...]  # blocks that siblings share and later calls extend
    own: str  # this call's own part, sent last
    max_tokens: int  # room for the visible reply; the adapter adds room for thinking
    schema: type[BaseModel] | None = None
    cache: bool = False  # whether other calls will read `shared` again
    searches: int = 0  # the most web searches that the call may make
    pictures: tuple[bytes, ...] = field(default=(), repr=False)  # JPEGs, sent just before `own`

    def __post_init__(self) -> None:
        if self.searches < 0:
            raise ValueError(f"A call cannot make {self.searches} searches. Allow none, or some.")
        if self.searches and self.schema:
            raise ValueError("A reply with a schema cannot carry citations. Search in a call without one.")

    @property
    def prompt(self) -> str:
        return "\n\n".join(block for block in (self.system, *self.shared, self.own) if block.strip())

    @property
    def prompt_tokens(self) -> int:
        """An estimate."""
        return estimate_tokens(self.prompt) + PICTURE_TOKENS * len(self.pictures)

    @property
    def pictures_in_base64(self) -> list[str]:
        return [base64.b64encode(picture).decode() for picture in self.pictures]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0  # uncached only, whatever the vendor's own convention
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0  # thinking included
    estimated: bool = False
    searches: int = 0  # those that the vendor bills

    @classmethod
    def estimate(cls, request: Request, text: str = "") -> Usage:
        """For a call whose vendor never reported: the whole prompt uncached, and `text` as the reply."""
        return cls(input_tokens=request.prompt_tokens, output_tokens=estimate_tokens(text), estimated=True)

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            self.input_tokens + other.input_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
            self.output_tokens + other.output_tokens,
            self.estimated or other.estimated,
            self.searches + other.searches,
        )

    @property
    def prompt_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens


@dataclass(frozen=True)
class Source:
    """A web page that the vendor's own citation names. An address in the model's prose is never one."""

    url: str  # http or https
    title: str
    excerpt: str  # the passage of the page that was cited, or "" if the vendor does not say


@dataclass(frozen=True)
class Reply:
    text: str  # holds no NUL and no lone surrogate, so PostgreSQL can store it
    stop: Stop
    usage: Usage
    simulated: bool = False
    sources: tuple[Source, ...] = ()  # in order of citation, each passage once; as storable as `text`


Failure = Literal[
    "missing_key",
    "bad_key",
    "forbidden",
    "unpaid",
    "quota",
    "unknown_model",
    "prompt_too_long",
    "prompt_shortened",
    "over_allowance",
    "rejected",
    "rate_limit",
    "overloaded",
    "server_error",
    "unreachable",
    "stall",
    "overran",
    "cut",
    "off_schema",
    "cannot_search",
    "search_failed",
]
FATAL: set[Failure] = {
    "missing_key",
    "bad_key",
    "forbidden",
    "unpaid",
    "quota",
    "unknown_model",
    "cannot_search",
}
RETRYABLE: set[Failure] = {
    "rate_limit",
    "overloaded",
    "server_error",
    "unreachable",
    "stall",
    "cut",
    "off_schema",
    "search_failed",
}


class ProviderError(Exception):
    """One attempt failed. The message says what happened and what to do, and never holds a key."""

    def __init__(
        self,
        message: str,
        kind: Failure,
        *,
        usage: Usage | None = None,
        text: str = "",
        simulated: bool = False,
        retry_after_seconds: float | None = None,
        should_retry: bool | None = None,  # if the server says
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.usage = usage or Usage()
        self.text = text
        self.simulated = simulated
        self.retry_after_seconds = retry_after_seconds
        self._should_retry = should_retry

    @property
    def retryable(self) -> bool:
        if self.fatal or self._should_retry is None:
            return self.kind in RETRYABLE
        return self._should_retry

    @property
    def fatal(self) -> bool:
        """No other call to this model can succeed either, until a person acts."""
        return self.kind in FATAL

    def wait_seconds(self, attempt: int) -> float:
        """How long to wait after failed attempt number `attempt`, counted from 1."""
        if self.retry_after_seconds is not None:
            return self.retry_after_seconds
        # The jitter keeps siblings that failed together from coming back together.
        return min(2.0 ** (attempt - 1), LONGEST_BACK_OFF_SECONDS) * random.uniform(0.5, 1)
