"""What the chair decides: all that two writers must agree on."""

from datetime import date
from typing import Annotated, Generic, Literal

from pydantic import BaseModel, Field

from debates.strategy.rates import Rates
from debates.transcript import lower_case
from debates.verdict.ruling import Ruling, Text
from provenance.assumed import Assumed, Number
from runs.replies import Few, Name, Row

MOST_LINES = 8  # past this, a plan is spread too thin to buy
MOST_PHASES = 5

Share = Annotated[Number, Field(ge=0)]


class Named(Row, Generic[Text]):
    name: Text
    gist: Text


class Cost(Row):
    kind: Annotated[Literal["production", "fees", "technology", "reserve", "tax"], lower_case]
    percent_of_budget: Share
    fixed_amount: Name


class Phase(Row, Generic[Text]):
    name: Text
    starts: date
    ends: date
    aim: Text


class Line(Row, Generic[Text]):
    channel: Text
    placement: Text
    role: Text
    audience: Text
    terms: Text
    share: Annotated[Number, Field(gt=0)]
    split_by_phase: Few[Share]
    rates: Name | Rates  # a channel of the working brief, or rates of its own
    kill_above: Annotated[Number, Field(gt=0)]
    kill_on: date
    then_move_to: Text


class Test(Row, Generic[Text]):
    says: Text
    left: Name
    relation: Literal[">=", "<="]
    right: Name


class Choices(BaseModel, Generic[Text]):
    proposition: Text
    segments: Annotated[list[Named[Text]], Field(min_length=1, max_length=5)]
    territories: Annotated[list[Named[Text]], Field(min_length=1, max_length=4)]
    in_force: list[Name]
    assumptions: list[Assumed]
    target: Name
    funnel: Few[Name]
    universe: Name
    costs: Few[Cost]
    phases: Annotated[list[Phase[Text]], Field(min_length=1, max_length=MOST_PHASES)]
    lines: Annotated[list[Line[Text]], Field(min_length=1, max_length=MOST_LINES)]
    not_buying: Annotated[Few[Text], Field(min_length=1)]
    refusals: Annotated[Few[Text], Field(min_length=1)]
    checks: Few[Test[Text]]
    meets_target: bool


class Decision(Ruling[Text], Choices[Text], Generic[Text]):
    pass
