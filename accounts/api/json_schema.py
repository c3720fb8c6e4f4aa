"""A shape of the OpenAPI description as a JSON Schema that stands alone."""

import json
from typing import Any

DRAFT = "https://json-schema.org/draft/2020-12/schema"
COMPONENTS = "#/components/schemas/"


def without_nullable(node: dict[str, Any]) -> dict[str, Any]:
    """OpenAPI 3.0's one keyword that JSON Schema spells otherwise."""
    return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", False) else node


def standalone(description: dict[str, Any], name: str) -> dict[str, Any]:
    definitions: dict[str, Any] = {}

    def converted(shape: str) -> Any:
        return json.loads(json.dumps(description["components"]["schemas"][shape]), object_hook=convert)

    def convert(node: dict[str, Any]) -> dict[str, Any]:
        if shape := node.get("$ref", "").removeprefix(COMPONENTS):
            definitions[shape], node["$ref"] = converted(shape), f"#/$defs/{shape}"
        return without_nullable(node)

    return {"$schema": DRAFT, "title": name, **converted(name), "$defs": definitions}
