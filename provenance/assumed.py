"""An assumption as a model declares it."""

from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, WithJsonSchema

from prose.numerals import is_printable
from runs.replies import Line, Name


def _printable(value: Decimal) -> Decimal:
    if not is_printable(value):
        raise ValueError("this number is too large or too small to be meant")
    return value


Number = Annotated[Decimal, AfterValidator(_printable), WithJsonSchema({"type": "number"})]
Confidence = Annotated[int, Field(ge=0, le=100)]


class Assumed(BaseModel):
    statement: Line
    unit: Name
    value: Number
    low: Number
    high: Number
    confidence: Confidence
    basis: Line
    if_wrong: Line
    validate_by: Line
