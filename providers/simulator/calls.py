"""A request in terms that the protocols share, and what a protocol must be able to do."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from providers.types import Source, Stop, Usage

Json = dict[str, Any]


class Rejected(Exception):
    """The real API would answer this request with a 400."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


@dataclass(frozen=True)
class Block:
    role: str
    text: str
    marked: bool = False  # as a cache breakpoint


@dataclass(frozen=True)
class CacheRules:
    """Where a request may read and write cache entries. A position is the index of a prefix's last block."""

    settings: str  # everything besides the text that an entry depends on
    reads: frozenset[int]
    writes: frozenset[int]
    lifetime_seconds: float
    bills_writes: bool = True


@dataclass(frozen=True)
class Call:
    model: str
    blocks: list[Block]
    schema: Json | None
    max_tokens: int | None
    stream: bool
    cache: CacheRules
    may_search: bool = False
    has_searched: bool = False  # earlier in the paused turn that this request continues
    pictures: int = 0

    @property
    def prompt(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)


@dataclass(frozen=True)
class Search:
    query: str
    results: tuple[Source, ...]
    failed: bool = False


@dataclass(frozen=True)
class Outcome:
    text: str
    stop: Stop
    usage: Usage
    search: Search | None = None  # made before the text
    cited: tuple[Source, ...] = ()
    paused: bool = False  # after the search, with no text yet


@dataclass(frozen=True)
class ApiError:
    status: int
    anthropic_type: str
    openai_code: str
    message: str


class Wire(Protocol):
    """One request in one protocol: reading it, and wording its reply."""

    can_pause: bool

    def __init__(self, body: Json) -> None: ...
    def read(self) -> Call: ...
    def error(self, error: ApiError) -> object: ...
    def whole(self, outcome: Outcome) -> Json: ...
    def opening(self, outcome: Outcome) -> str: ...
    def delta(self, text: str, outcome: Outcome) -> str: ...
    def ping(self) -> str: ...
    def interruption(self, error: ApiError) -> str: ...
    def closing(self, outcome: Outcome) -> str: ...


def blocks_of(role: str, content: str | list[Json] | None, mark: str, kind: str = "text") -> list[Block]:
    """Every protocol takes a string or a list of parts. Parts that are not text are passed over."""
    if isinstance(content, str):
        return [Block(role, content)]
    return [Block(role, part["text"], bool(part.get(mark))) for part in content or () if part["type"] == kind]


def pictures_in(messages: list[Json], kind: str) -> int:
    lists = (message["content"] for message in messages if isinstance(message.get("content"), list))
    return sum(part["type"] == kind for parts in lists for part in parts)


def parts_of(schema: Json) -> list[Json]:
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    return [*named, *schema.get("anyOf", ()), *schema.get("allOf", ()), *filter(None, [schema.get("items")])]


def subschemas(schema: Json) -> Iterator[Json]:
    yield schema
    for part in parts_of(schema):
        yield from subschemas(part)


def optional_fields(schema: Json) -> set[str]:
    return set(schema.get("properties", ())) - set(schema.get("required", ()))


def require_closed(schema: Json) -> None:
    typed = schema.keys() & {"type", "enum", "const", "anyOf", "allOf", "$ref"}
    require(typed, "Every part of a schema must have a type.")
    if schema.get("type") == "object":
        require(
            schema.get("additionalProperties") is False, "An object must set additionalProperties to false."
        )


def data_line(data: object) -> str:
    return f"data: {json.dumps(data)}\n\n"


def named_event(name: str, /, **fields: object) -> str:
    return f"event: {name}\n" + data_line({"type": name, **fields})
