"""Reading what a model sends back."""

import json
import re
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

Shape = TypeVar("Shape", bound=BaseModel)
Item = TypeVar("Item")

# Limits for the schema alone. Where a server enforces them they keep a small model from rambling to its last
# token; a reply that runs past them is not refused for it.
Name = Annotated[str, Field(json_schema_extra={"maxLength": 80})]
Line = Annotated[str, Field(json_schema_extra={"maxLength": 400})]
Passage = Annotated[str, Field(json_schema_extra={"maxLength": 1200})]
Few = Annotated[list[Item], Field(json_schema_extra={"maxItems": 7})]

OBJECT_START = re.compile(r'\{\s*"')  # not just a brace, which also opens a reference
# The escapes for NUL and for half a surrogate pair. The group keeps those that only look like them.
UNSTORABLE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\u(?:0000|d[89a-f]\w\w)", re.IGNORECASE)
MOST_FAULTS_NAMED = 12


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


Said = Annotated[Line, AfterValidator(not_blank)]


class Unreadable(ValueError):
    """The reply cannot be used. The message goes back to the model, so it says exactly why."""


class Row(BaseModel):
    """May be written as a list of its values, in order. Keys repeated down a table are slow and dear."""

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, data: object) -> object:
        if not isinstance(data, list):
            return data
        if len(data) > len(cls.model_fields):
            raise ValueError(f"a row holds only {', '.join(cls.model_fields)}")
        return dict(zip(cls.model_fields, data, strict=False))


def read_json(shape: type[Shape], reply: str) -> Shape:
    """The first JSON object in the reply, whatever fence or chatter stands around it."""
    if not (start := OBJECT_START.search(reply)):
        raise Unreadable("It holds no JSON object.")
    try:
        decode, text = json.JSONDecoder(strict=False, parse_float=Decimal).raw_decode, reply[start.start() :]
        data, _ = decode(text)  # first as it is: taking one escape out of a broken one could make another
        if text != (storable := UNSTORABLE.sub(lambda escape: escape[1] or "", text)):
            data, _ = decode(storable)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Unreadable(f"Its JSON is not valid: {error}.") from None
    return validated(shape, data)


def validated(shape: type[Shape], data: Any) -> Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, fault['loc'])) or 'reply'}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:MOST_FAULTS_NAMED]
        ]
        raise Unreadable("; ".join(faults) + ".") from None
