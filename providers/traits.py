"""What profiles.toml says about each model."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from providers.types import Model

THINKING_TOKENS = 4000  # a generous guess at low effort; room that goes unused costs nothing


@dataclass(frozen=True)
class Traits:
    listed: bool = True  # False for a name that profiles.toml does not know, such as a local model's
    thinking_off: str | None = None  # the `thinking.type` that stops a model which thinks by default
    always_thinks: bool = False  # so it is asked for low effort, and given room to think in
    cache_breakpoints: bool = False  # takes OpenAI's explicit breakpoints, and charges for writes
    cache_minimum_tokens: int = 1024  # a shorter prefix is silently left uncached

    @property
    def thinking_tokens(self) -> int:
        return THINKING_TOKENS if self.always_thinks else 0


@cache
def catalogue() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("profiles.toml").read_text(encoding="utf-8"))


def traits_of(name: str) -> Traits:
    for entry in catalogue()["traits"]:
        if any(fnmatchcase(name, pattern) for pattern in entry["names"]):
            return Traits(**{key: value for key, value in entry.items() if key != "names"})
    return Traits(listed=False)


def can_search(model: Model) -> bool:
    return any(fnmatchcase(model.name, pattern) for pattern in catalogue()["search"].get(model.vendor, ()))
