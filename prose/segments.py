"""Prose that has been through the scanner: words, and citations of figures by id.

It holds no numeral of any figure, so whoever prints it must ask a register for the value and its mark.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any

from pydantic import BaseModel, Field, ValidationInfo, model_validator


class Cite(BaseModel, frozen=True):
    figure: str


@lru_cache(maxsize=4096)
def citing(ref: str) -> Cite:
    """One object for each id, since a run holds thousands of citations of a few hundred."""
    return Cite(figure=ref)


class Prose(BaseModel, frozen=True):
    segments: tuple[str | Cite, ...]
    # What to print instead when a figure that it cites has no value, as can happen in a what-if.
    otherwise: "Prose | None" = Field(default=None, exclude_if=lambda other: other is None)

    @classmethod
    def of(cls, *parts: "Part") -> "Prose":
        """For words that code wrote. A model's or a client's must come through a Scribe."""
        segments: list[str | Cite] = []
        for part in parts:
            for segment in part.segments if type(part) is Prose else (part,):
                if not isinstance(segment, str):
                    segments.append(segment)  # type: ignore[arg-type]
                elif segments and isinstance(segments[-1], str):
                    segments[-1] += segment
                elif segment:
                    segments.append(segment)
        return cls(segments=tuple(segments))

    @classmethod
    def joined(cls, separator: str, parts: Iterable["Part"]) -> "Prose":
        return cls.of(*[piece for part in parts if part for piece in (separator, part)][1:])

    @model_validator(mode="before")
    @classmethod
    def _scan_plain_text(cls, value: Any, info: ValidationInfo) -> Any:
        """Lets `Shape[Prose].model_validate(data, context=scan)` scan every string of a reply."""
        return (
            {"segments": info.context(value).segments} if isinstance(value, str) and info.context else value
        )

    def or_else(self, otherwise: "Prose") -> "Prose":
        return Prose(segments=self.segments, otherwise=otherwise)

    def __bool__(self) -> bool:
        return bool(self.segments)

    def cited(self) -> list[str]:
        """Its figures' ids, in order and with repeats. Those of `otherwise` are not among them."""
        return [segment.figure for segment in self.segments if isinstance(segment, Cite)]

    def spell(self, figure: Callable[[str], str], words: Callable[[str], str] = str) -> str:
        return "".join([words(s) if isinstance(s, str) else figure(s.figure) for s in self.segments])


Part = str | Cite | Prose


def replace_prose(data: Any, prose: Callable[[Prose], Any], cite: Callable[[Cite], Any]) -> Any:
    """A copy of stored JSON in which each prose and each lone citation is what these functions make of it."""
    if isinstance(data, list):
        return [replace_prose(item, prose, cite) for item in data]
    if not isinstance(data, dict):
        return data
    if (found := _stored(data)) is not None:
        return prose(found) if isinstance(found, Prose) else cite(found)
    return {key: replace_prose(value, prose, cite) for key, value in data.items()}


def prose_in(anything: Any) -> list[Prose]:
    """All the prose in some models, dataclasses or stored JSON, in order."""
    return [each for each in prose_and_cites_in(anything) if type(each) is Prose]


def prose_and_cites_in(anything: Any) -> list[Prose | Cite]:
    """With the citations that stand alone, as a chart's do."""
    found: list[Prose | Cite] = []
    unread = [anything]
    while unread:
        kind: type = type(each := unread.pop())  # `isinstance` is slower with a pydantic model
        if kind is Prose or kind is Cite:
            found.append(each)
        elif names := _fields_of(kind):
            unread += [getattr(each, name) for name in names]
        elif isinstance(each, list | tuple):
            unread += each
        elif isinstance(each, dict):
            unread += each.values() if (stored := _stored(each)) is None else [stored]
    return found[::-1]


@cache
def _fields_of(kind: Any) -> tuple[str, ...]:
    if issubclass(kind, BaseModel):
        return tuple(kind.model_fields)
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()


def _stored(data: dict[str, Any]) -> Prose | Cite | None:
    if data.keys() in ({"segments"}, {"segments", "otherwise"}):
        return Prose.model_validate(data)
    return Cite.model_validate(data) if data.keys() == {"figure"} else None
