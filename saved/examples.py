"""The examples that ship with Obelus: one saved run of each format."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from accounts.actors import Actor
from accounts.errors import NotFound
from runs.models import Run
from saved.actions import admit
from saved.file import SUFFIX

FOLDER = Path(__file__).parent.parent / "samples" / "examples"
INDEX = FOLDER / "index.json"  # so that listing them unpacks none


@dataclass(frozen=True)
class Example:
    format: str
    title: str
    answers: str
    seconds: float
    cost_usd: Decimal

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.format}.{SUFFIX}"


@cache
def examples() -> list[Example]:
    return TypeAdapter(list[Example]).validate_json(INDEX.read_bytes())


def open_example(actor: Actor, format_name: str) -> Run:
    """Whoever may read may open one: it is Obelus's own text, and costs nothing."""
    actor.require("read")
    for example in examples():
        if example.format == format_name:
            return admit(actor, example.path.read_bytes())
    names = ", ".join(example.format for example in examples())
    raise NotFound(f"There is no example {format_name!r}. Choose from: {names}.")
