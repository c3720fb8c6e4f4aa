"""The file types that a run can be exported as."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from accounts.actors import Actor, record
from accounts.errors import NotFound
from exports.editions import Edition
from exports.markdown import to_markdown
from exports.run_json import run_json


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


def to_json(edition: Edition) -> str:
    return json.dumps(run_json(edition), ensure_ascii=False, indent=2) + "\n"


TYPES: dict[str, tuple[str, Callable[[Edition], str]]] = {
    "json": ("application/json", to_json),
    "md": ("text/markdown; charset=utf-8", to_markdown),
}


def export(actor: Actor, edition: Edition, file_type: str) -> File:
    if file_type not in TYPES:
        raise NotFound(f"There is no export type {file_type!r}. Choose from: {', '.join(TYPES)}.")
    media_type, render = TYPES[file_type]
    content = render(edition).encode()
    record(actor, f"run.exported.{file_type}", edition.run)
    return File(f"{edition.run.format}-{str(edition.run.id)[:8]}.{file_type}", media_type, content)
