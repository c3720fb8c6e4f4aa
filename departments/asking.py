"""Asking for JSON. A schema would give each call a cache of its own, so the shape is stated in words."""

import json
from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel

from departments.agents import Agent
from departments.firm import Firm
from provenance.desk import Piece
from providers.schemas import Schema, schema_for

T = TypeVar("T")

BILLED_BY_PREFIX = ("anthropic", "openai")  # elsewhere a schema costs nothing, and a small model needs it


def in_shape(firm: Firm, agent: Agent, shape: type[BaseModel], piece: Piece[T]) -> Piece[T]:
    """Code validates the reply either way, and one that cannot be read is asked for again with the schema."""
    if agent.role == "adversary" or firm.room.model_of(agent.key).vendor not in BILLED_BY_PREFIX:
        return replace(piece, prompt=replace(piece.prompt, cached=False), schema=shape)
    blank = json.dumps(_blank(schema_for(shape, "anthropic")), ensure_ascii=False, separators=(",", ":"))
    own = f"{piece.prompt.own}\n\n{firm.run.words('shape', shape=blank)}"
    return replace(piece, prompt=replace(piece.prompt, own=own), schema_on_retry=shape)


def _blank(node: Schema) -> object:
    match node:
        case {"enum": choices}:
            return "|".join(choices)
        case {"properties": fields}:
            return {name: _blank(field) for name, field in fields.items()}
        case {"items": item}:
            return [_blank(item)]
    return {"string": "…", "boolean": False}.get(node["type"], 0)
