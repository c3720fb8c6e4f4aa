"""Reading what a caller sends: exact numbers, text that can be stored, and no field that we would ignore."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from django.http import QueryDict
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.utils.json import strict_constant

DEEPEST = 8  # the deepest body that means anything has two levels
TOO_DEEP = f"The body is nested too deeply: the limit is {DEEPEST} levels."
LONGEST_VALUE = 100  # "EUR 1.2 million", many times over
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# DRF would also take "yes" for true, "5" for 5, and 5 for a text or an id.
JSON_TYPES: dict[type, tuple[type, str]] = {
    serializers.BooleanField: (bool, "true or false"),
    serializers.CharField: (str, "text"),
    serializers.IntegerField: (int, "a whole number"),
    serializers.UUIDField: (str, "an id, as text"),
}


class ExactJSONParser(JSONParser):
    """0.1 stays a tenth: no number passes through a float."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            body = json.loads(stream.read(), parse_float=Decimal, parse_constant=strict_constant)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except InvalidOperation:
            raise ParseError("The body holds a number that is out of range.") from None
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
        _check(body, DEEPEST)
        return body


def _check(value: object, levels_left: int) -> None:
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ParseError("The body holds a NUL or half of a surrogate pair, which are not text.")
    if isinstance(value, dict | list):
        if not levels_left:
            raise ParseError(TOO_DEEP)
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, levels_left - 1)


# Neither class has a docstring, since the schema would print it for every subclass.
class Shape(serializers.Serializer[Any]):
    pass


class Body(Shape):
    default_error_messages = {"invalid": "This must be a JSON object."}

    def to_internal_value(self, data: Any) -> Any:
        """A null is a field left out, and a misspelt name is an error."""
        if isinstance(data, Mapping):
            fault = f"There is no such field. Choose from: {', '.join(self.fields)}."
            if unknown := {name: [fault] for name in data if name not in self.fields}:
                raise serializers.ValidationError(unknown)
            is_form = isinstance(data, QueryDict)  # in which everything is text
            data = {name: value for name, value in data.items() if value is not None}
            if not is_form and (mistyped := dict(self._mistyped(data))):
                raise serializers.ValidationError(mistyped)
        return super().to_internal_value(data)

    def _mistyped(self, data: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
        for name, value in data.items():
            wanted, in_words = JSON_TYPES.get(type(self.fields[name]), (type(value), ""))
            if type(value) is not wanted:
                yield name, [f"This must be {in_words}."]


def read(body: serializers.BaseSerializer[Any]) -> Any:
    if isinstance(body, Shape) and not isinstance(body, Body) and isinstance(body.initial_data, QueryDict):
        _refuse_empty_parameters(body)
    body.is_valid(raise_exception=True)
    return body.validated_data


def _refuse_empty_parameters(query: Shape) -> None:
    """DRF would ignore them, and `?client=$UNSET` would list every client's rows."""
    given: QueryDict = query.initial_data
    fault = "This is empty. Give a value, or leave it out."
    if empty := {name: [fault] for name, value in given.items() if name in query.fields and not value}:
        raise serializers.ValidationError(empty)


class Text(serializers.CharField):
    """Passed on as it came: the action decides what is too long or too empty."""

    default_error_messages = {"invalid": "This must be text."}

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return data if isinstance(data, str) else self.fail("invalid")


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "string", "maxLength": LONGEST_VALUE}]})
class Value(serializers.Field[Any, Any, Any, Any]):
    default_error_messages = {
        "invalid": f'This must be a number, or words like "EUR 280k", in at most {LONGEST_VALUE} characters.'
    }

    def to_internal_value(self, data: Any) -> Any:
        is_value = type(data) in (int, Decimal, str) and len(str(data)) <= LONGEST_VALUE
        return data if is_value else self.fail("invalid")
