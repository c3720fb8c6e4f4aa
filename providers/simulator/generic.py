"""The reply to a question that nobody has an answer for, so that any SDK user can try the simulator."""

import json
import math

from providers.simulator.calls import Json
from providers.simulator.questions import Question

FORMATTED = {
    "date": "2030-01-01",
    "time": "12:00:00Z",
    "date-time": "2030-01-01T12:00:00Z",
    "duration": "P1D",
    "email": "simulated@example.com",
    "uri": "https://example.com/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}


def generic_reply(question: Question) -> str:
    if question.schema is not None:
        return json.dumps(_smallest(question.schema, question.schema.get("$defs", {})))
    return (
        f"This is a simulated reply, standing in for {question.model}. No model read the prompt and nothing "
        "was charged, but the reply is paced, counted and cached as a real one would be."
    )


def _smallest(schema: Json, definitions: Json) -> object:
    """The least value that fits. Patterns are not solved."""
    match schema:
        case {"$ref": str(reference)}:
            return _smallest(definitions[reference.rpartition("/")[2]], definitions)
        case {"const": value} | {"enum": [value, *_]}:
            return value
        case {"anyOf": choices} | {"oneOf": choices} | {"allOf": choices}:
            # Null where it is allowed, which is also what ends a schema that contains itself.
            return None if {"type": "null"} in choices else _smallest(choices[0], definitions)
        case {"type": [first, *_]}:
            return _smallest(schema | {"type": first}, definitions)
        case {"type": "object"}:
            fields = schema.get("properties", {})
            return {name: _smallest(fields.get(name, {}), definitions) for name in schema.get("required", ())}
        case {"type": "array"}:
            return [_smallest(schema.get("items", {}), definitions) for _ in range(schema.get("minItems", 0))]
        case {"type": "string"}:
            text = FORMATTED.get(schema.get("format", ""), "simulated")
            return text.ljust(schema.get("minLength", 0), ".")[: schema.get("maxLength")]
        case {"type": "integer" | "number"}:
            return _number(schema)
        case {"type": "boolean"}:
            return False
        case _:
            return None


def _number(schema: Json) -> float:
    """The whole number nearest to 1 that is in range, or the middle of a range that holds none."""
    low = schema.get("minimum", math.nextafter(schema.get("exclusiveMinimum", -math.inf), math.inf))
    high = schema.get("maximum", math.nextafter(schema.get("exclusiveMaximum", math.inf), -math.inf))
    whole: int = math.ceil(low) if low > 1 else math.floor(min(high, 1))
    return whole if low <= whole <= high else float(low + high) / 2
