"""The three departments at work: their latest work, their registers, and what has been ruled so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from debates.panel import Panel
from departments.agents import AGENTS, Agent
from departments.checking import Checker
from departments.claims import Restrictions
from departments.findings import Finding, code_findings
from departments.handoffs import Handoff
from departments.public_copy import PublicCopy
from departments.reviews import Review
from departments.work import Work
from exports.wording import Wording
from provenance.desk import Desk
from provenance.figures import Origin
from provenance.scribe import Voice
from runs.context import RunContext


@dataclass
class Firm:
    room: Panel  # the brief, its register and its language, opened as for a debate
    brief: str
    registers: Restrictions
    last_claim: int  # it only rises, so that no id is reused after a rerun
    takes: Mapping[str, int]  # by department: the rerun that it is on, or 0
    from_strategy: bool
    department: str = ""
    works: dict[str, Work] = field(default_factory=dict)
    reviews: list[Review] = field(default_factory=list)
    handoffs: list[Handoff] = field(default_factory=list)

    @property
    def run(self) -> RunContext:
        return self.room.run

    @property
    def desk(self) -> Desk:
        return self.room.desk

    @property
    def say(self) -> Wording:
        return self.room.say

    @property
    def voice(self) -> Voice:
        return self.say.voice(Origin.SYNTHESIS)

    @property
    def take(self) -> int:
        return self.takes[self.department]

    def key(self, *parts: object) -> str:
        """A step's key. A rerun gives its department, and those after it, steps of their own."""
        return ".".join(map(str, parts)) + f".take{self.take}" * bool(self.take)

    def next_version(self, agent: Agent) -> int:
        return self.works[agent.key].version + 1 if agent.key in self.works else 1

    def restrict(self, added: Restrictions) -> None:
        self.registers = self.registers.plus(added)
        self.last_claim = max([self.last_claim, *(int(claim.ref[1:]) for claim in added.claims)])

    def copy(self) -> PublicCopy:
        return PublicCopy.as_drafted(self.works.values(), self.registers)

    def checker(self, registers: Restrictions | None = None) -> Checker:
        return Checker.of(registers or self.registers, self.room.register, self.brief)

    def found_by_code(self, *agents: Agent) -> list[Finding]:
        """In these agents' work, or in all."""
        copy, checker = self.copy(), self.checker()
        works = (self.works[a.key] for a in agents or AGENTS.values() if a.key in self.works)
        return [finding for work in works for finding in code_findings(work, copy, checker)]
