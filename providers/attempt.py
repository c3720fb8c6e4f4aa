"""One streamed attempt: what has arrived so far, and the reply or error that it amounts to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol
from urllib.parse import quote

import httpx2

from providers.endpoints import Endpoint, is_web_address
from providers.failures import classify, explain, vendor_message
from providers.headers import retry_after_seconds, should_retry
from providers.traits import can_search
from providers.transport import NEVER_SENT, network_error
from providers.types import (
    SIMULATED_HEADER,
    STEP_HEADER,
    Failure,
    ProviderError,
    Reply,
    Request,
    Source,
    Stop,
    Usage,
    estimate_tokens,
)

# A word is at least one token, and 1.3 on average in English. Fewer means that text was dropped.
FEWEST_TOKENS_PER_WORD = 0.9


def storable(text: str) -> str:
    """JSON can carry NUL and halves of surrogate pairs, and PostgreSQL takes neither."""
    text = text.replace("\0", "")
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@dataclass
class Attempt:
    """An adapter fills this in as the stream arrives."""

    request: Request
    endpoint: Endpoint
    on_text: Callable[[str], object]
    on_begin: Callable[[], object]  # the model has read the prompt, so its cache entry can be read
    on_headers: Callable[[Mapping[str, str]], object]
    usage: Usage | None = None  # of the latest request, where a paused turn has needed several
    stop: Stop | None = None
    searches_made: int = 0  # as seen in the stream, so known even if it breaks off
    _headers: Mapping[str, str] = field(default_factory=dict)
    _parts: list[str] = field(default_factory=list)
    _sources: dict[tuple[str, str], Source] = field(default_factory=dict)
    _search_error: str = ""
    _interrupted_by_search: bool = False
    _before_pause: Usage = field(default_factory=Usage)

    @property
    def request_headers(self) -> dict[str, str]:
        return {STEP_HEADER: quote(self.request.step)}

    def check_request(self) -> None:
        if self.request.searches and not can_search(self.request.model):
            raise self._error("cannot_search", Usage())

    def answered(self, headers: Mapping[str, str]) -> None:
        self._headers = headers
        self.on_headers(headers)

    def add(self, text: str) -> None:
        if text and self._interrupted_by_search:  # or the sentences on either side would run together
            text, self._interrupted_by_search = f"\n\n{text}", False
        self._parts.append(text)
        if shown := storable(text):
            self.on_text(shown)

    def searched(self, error: str = "") -> None:
        self.searches_made += not error
        self._search_error = self._search_error or error
        self._interrupted_by_search = any(self._parts)

    def cite(self, url: str | None, title: str | None, excerpt: str | None = None) -> None:
        if url and is_web_address(url):
            source = Source(url, storable(title or "").strip(), storable(excerpt or "").strip())
            self._sources.setdefault((source.url, source.excerpt), source)

    def carry_on(self) -> None:
        """Another request follows a pause. What this one used is owed, whatever comes of that."""
        self._before_pause += self.usage or Usage.estimate(self.request)
        self.usage = self.stop = None

    def reply(self) -> Reply:
        """Call this when the stream has ended. The SDKs raise nothing for one that ends early but cleanly."""
        if self.stop is None:
            raise self._error("cut", self._usage_so_far())
        if self.usage is None or not self.usage.prompt_tokens:
            self.usage = None
            usage = self._usage_so_far()
        else:
            usage = self._before_pause + self.usage
            prompt, counted = self.request.prompt, self.usage.prompt_tokens
            gaps = sum(map(prompt.count, " \n\t"))  # no fewer than the words, and far quicker to count
            if counted <= gaps and counted < (words := len(prompt.split())) * FEWEST_TOKENS_PER_WORD:
                raise self._error("prompt_shortened", usage, f"{counted:,} tokens for {words:,} words")
        # The model answers from memory when its searches fail, which must not pass for having found nothing.
        if self._search_error and not self.searches_made and self.stop != "refused":
            raise self._error("search_failed", usage, self._search_error)
        return Reply(self._text, self.stop, usage, self._simulated, tuple(self._sources.values()))

    def refused(self, response: httpx2.Response, body: object) -> ProviderError:
        """The server reported an error, either as its status or inside a stream that had begun."""
        if response.is_success:
            return self.broken_off(body)
        self.answered(response.headers)
        status = response.status_code
        error = self._error(
            classify(status, body), self._before_pause, f"HTTP {status}: {vendor_message(body)}"
        )
        error.retry_after_seconds = retry_after_seconds(response.headers, body)
        return error

    def broken_off(self, body: object) -> ProviderError:
        return self._error(classify(200, body), self._usage_so_far(), vendor_message(body))

    def lost(self, cause: BaseException | None) -> ProviderError:
        """The connection failed, or carried something that is not the protocol."""
        cause = network_error(cause)
        if isinstance(cause, NEVER_SENT):
            return self._error("unreachable", self._before_pause, str(cause))
        return self._error("stall" if isinstance(cause, TimeoutError) else "cut", self._usage_so_far())

    def off_schema(self) -> ProviderError:
        return self._error("off_schema", self._before_pause + (self.usage or Usage()))

    def overran(self) -> ProviderError:
        return self._error("overran", self._usage_so_far())

    @property
    def _text(self) -> str:
        return storable("".join(self._parts))

    @property
    def _simulated(self) -> bool:
        return SIMULATED_HEADER in self._headers

    def _usage_so_far(self) -> Usage:
        known = self._before_pause + (self.usage or Usage.estimate(self.request))
        return replace(
            known,
            output_tokens=max(known.output_tokens, estimate_tokens(self._text)),
            searches=max(known.searches, self.searches_made),
            estimated=True,
        )

    def _error(self, kind: Failure, usage: Usage, detail: str = "") -> ProviderError:
        return ProviderError(
            explain(kind, self.request.model, self.endpoint, storable(detail)),
            kind,
            usage=usage,
            text=self._text,
            simulated=self._simulated,
            retry_after_seconds=retry_after_seconds(self._headers),
            should_retry=should_retry(self._headers),
        )


class Adapter(Protocol):
    async def stream(self, attempt: Attempt) -> None:
        """Send the attempt's request once, and record what arrives. Raises ProviderError."""

    async def close(self) -> None: ...
