"""A proposal as its seat writes it. `Pitch[str]` is the reply, and `Pitch[Prose]` the same once scanned."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from debates.transcript import lower_case
from provenance.assumed import Assumed, Confidence, Number
from runs.replies import Few, Name

Text = TypeVar("Text")

PROVEN, UNTRIED, NEITHER = "proven", "untried", "none"
ProposalId = Annotated[Literal["proven", "untried"], lower_case]
Choice = Annotated[Literal["proven", "untried", "none"], lower_case]

MOST_PLACEMENTS = 3
WHOLE_BUDGET = 100  # per cent
MOST_WEEKS = 52
MOST_AD_SETS = 20
CARD_FIELDS = (
    "play",
    "target_audience",
    "offer",
    "headline",
    "body",
    "call_to_action",
    "creative",
    "landing_page",
    "tracking",
    "conversion",
)


class Worry(BaseModel, Generic[Text]):
    risk: Text
    remedy: Text


class Query(BaseModel, Generic[Text]):
    """Something that only a person outside the council can confirm."""

    who: Text
    what: Text


class Placement(BaseModel, Generic[Text]):
    channel: Text
    share: Annotated[Number, Field(gt=0, le=100)]
    bid: Annotated[Literal["automatic", "cost_cap", "fixed"], lower_case]
    cap: Annotated[Number, Field(ge=0)]
    ad_sets: Annotated[int, Field(ge=0, le=MOST_AD_SETS)]
    event: Text
    cost_per_event: Name
    conversion_rate: Name


class Pitch(BaseModel, Generic[Text]):
    assumptions: Annotated[list[Assumed], Field(json_schema_extra={"maxItems": 2 * MOST_PLACEMENTS + 2})]
    name: Text
    play: Text
    why: Text
    target_audience: Text
    offer: Text
    headline: Text
    body: Text
    call_to_action: Text
    creative: Text
    landing_page: Text
    tracking: Text
    conversion: Text
    placements: Annotated[list[Placement[Text]], Field(min_length=1, max_length=MOST_PLACEMENTS)]
    production_share: Annotated[Number, Field(ge=0, lt=100)]
    revenue_per_conversion: Name
    target: Name
    starts: date
    weeks: Annotated[int, Field(ge=1, le=MOST_WEEKS)]
    kill_on: date
    cpa_ceiling: Annotated[Number, Field(gt=0)]
    mer_floor: Annotated[Number, Field(gt=0)]
    worry: Worry[Text]
    to_do: Annotated[Few[Text], Field(min_length=1)]
    to_confirm: Annotated[Few[Query[Text]], Field(min_length=1)]
    confidence: Confidence

    @property
    def ends(self) -> date:
        return self.starts + timedelta(weeks=self.weeks, days=-1)

    @property
    def share_spent(self) -> Decimal:
        return self.production_share + sum(placement.share for placement in self.placements)

    @property
    def holds_money_back(self) -> bool:
        return self.share_spent < WHOLE_BUDGET

    def passages(self) -> Iterator[tuple[str, Text]]:
        """All that it proposes in words, each under the name of its field."""
        yield from ((field, getattr(self, field)) for field in ("name", "why", *CARD_FIELDS))
        yield from (("channel", placement.channel) for placement in self.placements)
        yield from (("to_do", step) for step in self.to_do)
