"""What the chair decides about an existing campaign."""

from typing import Annotated, Generic

from pydantic import BaseModel, Field

from debates.verdict.ruling import Ruling, Text
from provenance.assumed import Assumed, Number
from runs.replies import Name, Row

MOST_LINES = 12  # every channel that runs now must be listed, even to be cut
MOST_STAGES = 4  # past this a forecast is guesses multiplied


class Line(Row, Generic[Text]):
    channel: Text
    running: bool
    spend_now: Name
    share_now: Name
    cost_per_lead: Name
    share: Annotated[Number, Field(ge=0)]
    change: Text


class Stage(Row, Generic[Text]):
    becomes: Text
    rate_now: Name
    rate: Name


class Choices(BaseModel, Generic[Text]):
    positioning: Text
    audience: Text
    funnel: Text
    in_force: list[Name]
    assumptions: list[Assumed]
    leads: Text
    lines: Annotated[list[Line[Text]], Field(min_length=1, max_length=MOST_LINES)]
    stages: Annotated[list[Stage[Text]], Field(max_length=MOST_STAGES)]  # none if a lead is a result
    target: Name
    meets_target: bool


class Decision(Ruling[Text], Choices[Text], Generic[Text]):
    pass
