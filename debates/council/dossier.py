"""All that has been said, filed under the proposal that it is about, so that it can be read in either order.

It stays off the panel's record, whose order is fixed, until the judge has ruled.
"""

from dataclasses import dataclass, field

from pydantic import BaseModel

from prose.segments import Part, Prose
from provenance.listing import with_references
from provenance.sheet import Sheet
from runs.prompts import quoted


class Risk(BaseModel):
    id: str
    proposal: str
    raised_by: str
    risk: Prose
    remedy: Prose


@dataclass
class Dossier:
    sheet: Sheet
    files: dict[str, list[str]] = field(default_factory=dict)  # lines, by proposal
    overall: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # of suspect consensus, as the votes now stand
    cases: dict[str, list[str]] = field(default_factory=dict)  # of the side-swap, by tag
    risks: dict[str, Risk] = field(default_factory=dict)

    def line(self, *parts: Part) -> str:
        """One line, so that no seat can pass words off as another's."""
        return " ".join(with_references(self.sheet, Prose.of(*parts)).split())

    def file(self, proposal: str, *parts: Part) -> None:
        self.files.setdefault(proposal, []).append(self.line(*parts))

    def file_risk(self, proposal: str, key: str, raised_by: str, risk: Prose, remedy: Prose) -> None:
        filed = Risk(id=f"{proposal}/{key}", proposal=proposal, raised_by=raised_by, risk=risk, remedy=remedy)
        self.risks[filed.id] = filed
        self.file(proposal, f"Risk {filed.id} ({raised_by}): ", risk, " Remedy: ", remedy)

    def note(self, *parts: Part) -> None:
        self.overall.append(self.line(*parts))

    def shown(self, *, mirrored: bool = False) -> list[str]:
        step = -1 if mirrored else 1
        files = [(f"proposal_{proposal}", lines) for proposal, lines in self.files.items()]
        overall = ("overall", self.overall + self.warnings)
        blocks = [*files[::step], overall, *list(self.cases.items())[::step]]
        return [quoted(tag, "\n".join(lines)) for tag, lines in blocks if lines]
