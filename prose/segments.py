"""Prose that has been through the scanner: words, and citations of figures by id.

It holds no numeral of any figure, so whoever prints it must ask a register for the value and its mark.
"""

from collections.abc import Callable, Iterable
from typing import Any

from pydantic import BaseModel, Field, ValidationInfo, model_validator


class Cite(BaseModel, frozen=True):
    figure: str


class Prose(BaseModel, frozen=True):
    segments: tuple[str | Cite, ...]
    # What to print instead when a figure that it cites has no value, as can happen in a what-if.
    otherwise: "Prose | None" = Field(default=None, exclude_if=lambda other: other is None)

    @classmethod
    def of(cls, *parts: "Part") -> "Prose":
        """For words that code wrote. A model's or a client's must come through a Scribe."""
        segments: list[str | Cite] = []
        for part in parts:
            for segment in part.segments if isinstance(part, Prose) else [part]:
                if isinstance(segment, str) and segments and isinstance(segments[-1], str):
                    segments[-1] += segment
                elif segment != "":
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

    def spell(self, figure: Callable[[str], str], words: Callable[[str], str] = str) -> str:
        return "".join(figure(s.figure) if isinstance(s, Cite) else words(s) for s in self.segments)


Part = str | Cite | Prose


def replace_prose(data: Any, prose: Callable[[Prose], Any], cite: Callable[[Cite], Any]) -> Any:
    """A copy of stored JSON in which each prose and each lone citation is what these functions make of it."""
    if isinstance(data, list):
        return [replace_prose(item, prose, cite) for item in data]
    if not isinstance(data, dict):
        return data
    if data.keys() in ({"segments"}, {"segments", "otherwise"}):
        return prose(Prose.model_validate(data))
    if data.keys() == {"figure"}:
        return cite(Cite.model_validate(data))
    return {key: replace_prose(value, prose, cite) for key, value in data.items()}
