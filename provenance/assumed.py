"""An assumption as a model declares it."""

from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, Field, WithJsonSchema

from prose.numerals import is_printable, storable
from prose.units import has_a_scale
from runs.replies import Line, Name, Row


def _printable(value: Decimal) -> Decimal:
    if not is_printable(value):
        raise ValueError("this number is too large or too small to be meant")
    return storable(value)


def _unscaled(unit: str) -> str:
    if has_a_scale(unit):
        raise ValueError("give a plain unit with no scale, and write the value out in full")
    return unit


Number = Annotated[Decimal, AfterValidator(_printable), WithJsonSchema({"type": "number"})]
Confidence = Annotated[int, Field(ge=0, le=100)]


class Assumed(Row):
    statement: Line
    unit: Annotated[Name, AfterValidator(_unscaled)]
    value: Number
    low: Number
    high: Number
    confidence: Confidence
    basis: Line
    if_wrong: Line
    validate_by: Line
