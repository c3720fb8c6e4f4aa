"""What each agent settles before it writes at length: all that the next agent needs in order to start."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from prose.claims import ClaimKind
from provenance.assumed import Assumed, Number
from runs.replies import Few, Line, Name, Passage

as_key = BeforeValidator(lambda word: "_".join(str(word).lower().replace("-", " ").split()))
Some = Field(min_length=1)
MOST_LINES = 16
MOST_CLAIMS = 20

LineKind = Annotated[Literal["headline", "body", "call_to_action", "qualifier"], as_key]
Verdict = Annotated[Literal["approved", "approved_with_changes", "not_ready"], as_key]


class Proposed(BaseModel):
    """A claim as a model puts it forward. It has no field by which to clear one."""

    text: Line
    basis: Line  # empty where `text` quotes the brief
    kind: Annotated[ClaimKind, as_key]
    evidence: Line
    verify_by: Line
    signatory: Name
    banned: Few[Name]
    substitutes: Few[Line]


class MoreLanguage(BaseModel):
    claim: Name
    banned: Few[Name]
    substitutes: Few[Line]


class WrittenLine(BaseModel):
    kind: LineKind
    use: Name
    text: Line


class Objection(BaseModel):
    target: Name
    quote: Line
    about: Annotated[Literal["claim", "quality"], as_key]
    reason: Line


Claims = Annotated[list[Proposed], Field(max_length=MOST_CLAIMS)]
Lines = Annotated[list[WrittenLine], Field(min_length=1, max_length=MOST_LINES)]


class Head(BaseModel):
    """Each field is printed under its name in `wording.toml`, but for those that code takes up itself."""

    FOR_CODE: ClassVar = {
        "assumptions", "campaign_name", "claims", "conditions", "findings", "internal", "language", "lines",
        "verdict", "working_media",
    }  # fmt: skip


class Clerk(Head):
    claims: Claims
    internal: list[Name]


class Segment(BaseModel):
    segment: Name
    who: Line
    wants: Line
    barrier: Line


class Audience(Head):
    insight: Line
    segments: Annotated[Few[Segment], Some]


class Positioning(Head):
    proposition: Line
    against: Line
    reasons: Annotated[Few[Line], Some]
    tone: Line
    claims: Claims


class Channel(BaseModel):
    channel: Name
    job: Line
    formats: Line
    share: Annotated[Number, Field(gt=0)]


class Phase(BaseModel):
    phase: Name
    dates: Name
    job: Line


class Media(Head):
    assumptions: Few[Assumed]
    approach: Line
    working_media: Annotated[Number, Field(gt=0, le=100)]
    channels: Annotated[Few[Channel], Some]
    phases: Annotated[Few[Phase], Some]


class Concept(Head):
    campaign_name: Name
    idea: Passage
    only_ours: Line
    executions: Annotated[Few[Line], Some]
    lines: Lines


class Copy(Head):
    voice: Line
    lines: Lines


class Colour(BaseModel):
    colour: Name
    hex: Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]
    job: Name


class Art(Head):
    key_visual: Passage
    palette: Annotated[Few[Colour], Some]
    typography: Line
    lines: Annotated[list[WrittenLine], Field(max_length=MOST_LINES)]


class Intake(Head):
    news: Line
    sensitivities: Few[Line]
    claims: Claims
    language: list[MoreLanguage]
    internal: list[Name]


class Outlet(BaseModel):
    desk: Name
    angle: Line


class CommsPlan(Head):
    angle: Line
    messages: Annotated[Few[Line], Some]
    desks: Annotated[Few[Outlet], Some]
    hard_questions: Annotated[Few[Line], Some]


class Drafter(Head):
    angle: Line
    running_order: Annotated[Few[Line], Some]
    to_supply: Few[Line]


class Deliverable(BaseModel):
    piece: Name
    size: Name
    carries: Line


class Design(Head):
    pieces: Annotated[list[Deliverable], Field(min_length=1, max_length=12)]


class Ruling(Head):
    findings: Few[Objection]
    summary: Passage
    note: Line


class Skeptic(Ruling):
    weakest_assumption: Line
    if_it_fails: Line
    quickest_test: Line
    claims: Claims


class Critic(Ruling):
    pass


class Reviewer(Ruling):
    conditions: Few[Line]
    verdict: Verdict

    @model_validator(mode="after")
    def _verdict_has_its_grounds(self) -> Self:
        grounds: dict[str, Sequence[object]] = {
            "not_ready": self.findings,
            "approved_with_changes": self.conditions,
        }
        if not grounds.get(self.verdict, [True]):
            raise ValueError("not_ready needs a finding, and approved_with_changes a condition")
        return self


class Patch(BaseModel):
    passage: int
    text: Passage


class Revision(BaseModel):
    start_again: bool
    patches: list[Patch]
