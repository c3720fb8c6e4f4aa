"""The plain pipeline: stages in sequence, each a set of calls that go at once."""

import asyncio
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmarks.pipeline.delivered import Part
from benchmarks.pipeline.meter import PROMPTS, Meter, words
from providers.types import Role, estimate_tokens
from runs.prompts import quoted

CONTENTS = tomllib.loads((PROMPTS / "contents.toml").read_text(encoding="utf-8"))
SPARE_TOKENS = 1_000  # beyond twice the length asked for: room that goes unused costs nothing


@dataclass(frozen=True)
class Order:
    step: str
    role: Role
    task: str
    like: str  # Obelus's text for the same job. It sets the length, and is what the simulator answers
    files_as: str  # a later reply under the same name takes its place
    reads: Sequence[str] | None = None  # None is everything so far


Stage = Sequence[Order]


def length_of(text: str) -> int:
    """In words, not counting Markdown's own signs."""
    return max(10, round(sum(any(map(str.isalnum, word)) for word in text.split()), -1))


def outline(parts: Mapping[str, Part], contents: Mapping[str, str]) -> str:
    return "\n\n".join(
        f"## {part.title}\nAbout {length_of(part.text):,} words. {contents[key.rstrip('_0123456789')]}"
        for key, part in parts.items()
    )


def joined(parts: Mapping[str, Part]) -> str:
    return "\n\n".join(part.text for part in parts.values())


async def carry_out(
    stages: Sequence[Stage], brief: str, today: str, meter: Meter, given: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Every reply, by the name that it is filed under. Steps whose text is `given` are not asked."""
    filed: dict[str, str] = {}

    async def reply_to(order: Order) -> str:
        if given and order.step in given:
            return given[order.step]
        read = (name for name in filed if order.reads is None or name in order.reads)
        shown = [quoted("brief", brief), *(quoted(name, filed[name]) for name in read)]
        room = 2 * estimate_tokens(order.like) + SPARE_TOKENS
        return await meter.ask(order.step, order.role, words("house", today=today), shown, order.task, room)

    for stage in stages:
        # Every sibling finishes before a failure is raised, so that each is paid for at its true cost.
        replies = await asyncio.gather(*map(reply_to, stage), return_exceptions=True)
        for order, reply in zip(stage, replies, strict=True):
            if isinstance(reply, BaseException):
                raise reply
            filed[order.files_as] = reply
    return filed
