"""The only way from a model's text to printable prose. Each number leaves with an origin."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import BaseModel

from prose.formulas import NAME
from prose.references import without_typed_marks
from prose.segments import Prose
from prose.units import read_unit
from provenance.assumed import Assumed
from provenance.figures import Entry, Origin
from provenance.passages import Fault, Passage
from provenance.register import Register

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True)
class Voice:
    """Who is writing, and so what becomes of a number that they give no source for."""

    origin: Origin
    basis: str
    if_wrong: str
    validate_by: str
    withheld: str  # printed in place of a sum that has no result
    confidence: int = 0
    turn: str | None = None
    remark: int | None = None  # in which a member states a fact


@dataclass
class Scribe:
    register: Register
    voice: Voice
    repairs: Mapping[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # what a reply calls figures that had no id yet
    faults: list[Fault] = field(default_factory=list)
    # The ids that its writer could have been shown. A sibling's, minted since, must not answer to a guess.
    known: Collection[str] = ()

    def __post_init__(self) -> None:
        self.known = self.known or frozenset(self.register.figures)

    def prose(self, text: str, within_entry: str | None = None) -> Prose:
        text = without_typed_marks(text).strip()
        return Passage(self, self.repairs.get(text, text), within_entry).read()

    def shape(self, reply: BaseModel, scanned: type[Shape]) -> Shape:
        """`Risks[str]` to `Risks[Prose]`."""
        return scanned.model_validate(reply.model_dump(), context=self.prose)

    def find(self, name: str) -> str | None:
        """The id of the figure that the writer calls `name`, if there is one."""
        head, dot, facet = name.strip().partition(".")
        head = head.upper()
        if head not in self.names and head not in self.known:
            return None
        ref = self.names.get(head, head) + dot + facet
        figure = self.register.figures.get(self.register.range_ends.get(ref, ref))
        return figure.ref if figure and figure.origin is not Origin.DANGLING else None

    def with_ids(self, formula: str) -> str:
        """Names that are not figures, such as constants, stay as they are."""
        return NAME.sub(lambda name: self.find(name[0]) or name[0], formula)

    def assume(self, assumptions: Sequence[Assumed]) -> list[str]:
        """Enters them in order. The rest of the reply calls them N1, N2 and so on."""
        refs = []
        for number, assumed in enumerate(assumptions, 1):
            ends = (assumed.low, assumed.value, assumed.high)
            unit = read_unit(assumed.unit, self.register.currency)
            refs.append(
                self.register.open_entry(self.voice.origin, assumed.value, min(ends), max(ends), unit, "")
            )
            self.names[f"N{number}"] = refs[-1]
        for ref, assumed in zip(refs, assumptions, strict=True):
            words = assumed.model_dump(include={"statement", "basis", "if_wrong", "validate_by"})
            self.enter(ref, assumed.confidence, **{key: self.prose(text, ref) for key, text in words.items()})
        return refs

    def enter(self, ref: str, confidence: int, **fields: object) -> None:
        figures = self.register.figures
        own = figures[ref]
        self.register.entries[ref] = Entry.model_validate(
            {
                "ref": ref,
                "origin": own.origin,
                "value": own.value,
                "low": figures.get(f"{ref}.low", own).value,
                "high": figures.get(f"{ref}.high", own).value,
                "unit": own.unit,
                "confidence": confidence,
                "turn": self.voice.turn,
                "remark": self.voice.remark,
                "basis": Prose.of(self.voice.basis),
                "if_wrong": Prose.of(self.voice.if_wrong),
                "validate_by": Prose.of(self.voice.validate_by),
                **fields,
            }
        )
