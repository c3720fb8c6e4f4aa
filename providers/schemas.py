"""A pydantic model as a JSON schema in each vendor's dialect.

Every dialect gets closed objects with every property required, and no references. They differ in which limits
the server enforces. A limit that it would refuse moves into the description, where the model can read it.
"""

from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import DecimalSchema

from providers.types import Vendor

Schema = dict[str, Any]

RANGE = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
COUNT = {"minItems", "maxItems"}
LENGTH = {"minLength", "maxLength"}
LIMITS = RANGE | COUNT | LENGTH | {"multipleOf", "uniqueItems", "pattern", "format"}
# Patterns and formats are only ever described: each server takes a different subset of them.
ENFORCED: dict[Vendor, set[str]] = {
    "anthropic": set(),
    "openai": RANGE | COUNT | LENGTH,
    "gemini": COUNT | {"minimum", "maximum"},
    "local": RANGE | COUNT | LENGTH,
}
LONGEST_LOCAL_LIMIT = 1999  # given a longer one, llama.cpp drops the whole schema and tells only its log


class DecimalsAsNumbers(GenerateJsonSchema):
    """pydantic offers a number or a string, and Anthropic allows a schema only sixteen such unions."""

    def decimal_schema(self, schema: DecimalSchema) -> Schema:
        number: Schema = super().decimal_schema(schema)["anyOf"][0]
        return number


@cache
def schema_for(model: type[BaseModel], dialect: Vendor) -> Schema:
    source = model.model_json_schema(schema_generator=DecimalsAsNumbers)
    definitions = source.get("$defs", {})

    def convert(node: Schema, within: tuple[str, ...]) -> Schema:
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            if name in within:
                raise TypeError(f"{model.__name__} cannot be a reply: {name} contains itself.")
            own = {key: value for key, value in node.items() if key != "$ref"}
            return convert(definitions[name] | own, (*within, name))
        if node.get("additionalProperties") or "prefixItems" in node:
            raise TypeError(
                f"{model.__name__} cannot be a reply: use a model or a list for a dict or a pair."
            )
        if not node.keys() & {"type", "enum", "const", "anyOf", "oneOf"}:
            raise TypeError(f"{model.__name__} cannot be a reply: give every field and parameter a type.")
        result: Schema = {key: node[key] for key in ("type", "enum", "description") if key in node}
        if "const" in node:
            result["enum"] = [node["const"]]
        if choices := node.get("anyOf") or node.get("oneOf"):
            result["anyOf"] = [convert(choice, within) for choice in choices]
        if "items" in node:
            result["items"] = convert(node["items"], within)
        if "properties" in node:
            fields = {name: convert(field, within) for name, field in node["properties"].items()}
            result |= {"properties": fields, "required": list(fields), "additionalProperties": False}
        return _with_limits(result, node, dialect)

    return {"title": model.__name__} | convert(source, ())


def _with_limits(result: Schema, node: Schema, dialect: Vendor) -> Schema:
    limits = {key: value for key, value in node.items() if key in LIMITS}
    enforced = {key: value for key, value in limits.items() if _is_enforced(key, value, dialect)}
    if described := ", ".join(f"{key}: {value}" for key, value in limits.items() if key not in enforced):
        result["description"] = f"{result.get('description', '')} ({described})".strip()
    return result | enforced


def _is_enforced(limit: str, value: Any, dialect: Vendor) -> bool:
    if dialect == "local" and limit in COUNT | LENGTH and value > LONGEST_LOCAL_LIMIT:
        return False
    return limit in ENFORCED[dialect]
