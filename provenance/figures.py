"""A figure is one cell of a run's spreadsheet. An entry is the case for a guess or a fact."""

from decimal import Decimal
from enum import StrEnum

from pydantic import BaseModel

from prose.segments import Prose


class Origin(StrEnum):
    STATED = "stated"
    SUPPLIED = "supplied"
    GROUNDED = "grounded"
    DEBATED = "debated"
    SYNTHESIS = "synthesis"
    PLANNED = "planned"
    DERIVED = "derived"
    DANGLING = "dangling"


NAMESPACES = {
    Origin.STATED: "B",
    Origin.SUPPLIED: "F",
    Origin.GROUNDED: "A",
    Origin.DEBATED: "D",
    Origin.SYNTHESIS: "S",
    Origin.PLANNED: "P",
    Origin.DERIVED: "C",
    Origin.DANGLING: "X",
}
GLYPHS = {Origin.SUPPLIED: "¶", Origin.GROUNDED: "†", Origin.DEBATED: "§", Origin.SYNTHESIS: "‡"}
NO_GUESS_MARK = "="
# Nobody saw an S entry; a D entry was heard in part of the debate; an A entry lay on the table throughout.
LEAST_TESTED_FIRST = (Origin.SYNTHESIS, Origin.DEBATED, Origin.GROUNDED)


class Figure(BaseModel, frozen=True):
    ref: str  # B2, A4, A4.low, C7
    origin: Origin
    text: str
    value: Decimal | None  # unrounded; a share is in percent; None where a formula has no result
    unit: str
    high: Decimal | None = None  # the top of a stated range
    about: str = ""  # tells a model what it is; never printed
    span: tuple[int, int] | None = None  # stated: where in the brief
    entry: str | None = None  # supplied, grounded, debated, synthesis
    field: str = ""  # planned: where in the decision
    formula: str = ""  # derived
    inputs: tuple[str, ...] = ()
    name: str = ""  # dangling: the id that it gave


class Entry(BaseModel, frozen=True):
    ref: str
    origin: Origin
    value: Decimal
    low: Decimal
    high: Decimal
    unit: str
    confidence: int
    statement: Prose
    basis: Prose
    if_wrong: Prose
    validate_by: Prose
    turn: str | None = None  # debated: the key of the turn that raised it
    supersedes: str | None = None
    unsourced: bool = False  # a bare number that nothing could be tied to
    fact: int | None = None  # supplied: the agency's record of it
    remark: int | None = None  # supplied: or the remark in which a member told the panel
