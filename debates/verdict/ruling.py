"""What every chair decides, whatever else its format asks of it."""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, Field, field_validator

from debates.panel import Panel
from debates.transcript import AnyTurn, lower_case
from prose.segments import Cite, Prose
from provenance.assumed import Confidence
from runs.replies import Few, Name, Row

Text = TypeVar("Text")  # str in a reply, and Prose once scanned


class Kpi(Row, Generic[Text]):
    name: Text
    direction: Annotated[Literal["at least", "at most"], lower_case]
    target: Name
    by: date
    measured_with: Text


class Dissent(Row):
    seat: Name
    round: int


class Ruling(BaseModel, Generic[Text]):
    """As a decision's first base its fields come last, so the chair sums up after it has chosen."""

    kpis: Annotated[Few[Kpi[Text]], Field(min_length=1)]
    dissent: Few[Dissent]
    title: Text
    verdict: Text
    confidence: Confidence

    @field_validator("verdict")
    @classmethod
    def _says_something(cls, verdict: Text) -> Text:
        if isinstance(verdict, str) and not verdict.strip():
            raise ValueError("it is empty")
        return verdict


class Ruled(BaseModel):
    """A ruling, with all that it names looked up."""

    decision: Ruling[Prose]
    in_force: list[str] = []  # entries from the debate that replace earlier ones
    kpi_targets: list[Cite]
    dissent: list[str]  # keys of turns

    @property
    def kpis(self) -> list[tuple[Kpi[Prose], Cite]]:
        return list(zip(self.decision.kpis, self.kpi_targets, strict=True))

    def dissenting_turns(self, panel: Panel) -> list[AnyTurn]:
        return [turn for turn in panel.turns if turn.key in self.dissent]
