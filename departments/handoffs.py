"""What one department passes to the next."""

from typing import Self

from pydantic import BaseModel, model_validator

from departments.agents import THIRTEEN
from departments.claims import Restrictions
from prose.segments import Prose


class Handoff(BaseModel):
    department: str
    summary: Prose
    artifacts: dict[str, int]  # each agent's version
    note: Prose
    registers: Restrictions
    inherited: Restrictions

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        claims, inherited = self.registers.claims, self.inherited.claims
        if not self.summary:
            raise ValueError("it has no summary")
        if missing := [
            a.name for a in THIRTEEN if a.department == self.department and a.key not in self.artifacts
        ]:
            raise ValueError(f"it lacks the work of {', '.join(missing)}")
        if claims[: len(inherited)] != inherited:
            raise ValueError("a claim that it inherited has been reworded, renumbered or dropped")
        if not {claim.ref for claim in claims} <= {rule.claim for rule in self.registers.language}:
            raise ValueError("a claim has no entry in the cleared-language register")
        return self
