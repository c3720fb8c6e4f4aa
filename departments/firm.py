"""The three departments at work: their latest work, their registers, and what has been ruled so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from debates.panel import Panel
from departments.agents import Agent
from departments.bulletins import Bulletins
from departments.checking import Checker
from departments.claims import Restrictions
from departments.findings import CODE, Finding, code_findings
from departments.handoffs import Handoff
from departments.objections import barred_by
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
    set_aside: list[Finding] = field(default_factory=list)  # adversaries' findings from before a rerun
    handoffs: list[Handoff] = field(default_factory=list)
    bulletins: Bulletins = field(default_factory=Bulletins)
    passed: dict[str, set[str]] = field(default_factory=dict)  # by adversary: the subsections it has read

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

    def objections(self) -> list[Finding]:
        return [finding for review in self.reviews for finding in review.findings if finding.by != CODE]

    def claims_objected_to(self) -> list[Finding]:
        return [finding for finding in self.objections() + self.set_aside if finding.is_public_claim]

    def checker(self, registers: Restrictions | None = None) -> Checker:
        objected_to = barred_by(self.claims_objected_to())
        return Checker.of(registers or self.registers, objected_to, self.room.register, self.brief)

    def found_by_code(self, agents: Iterable[Agent], copy: PublicCopy | None = None) -> list[Finding]:
        copy, checker = copy or self.copy(), self.checker()
        return [found for agent in agents for found in code_findings(self.works[agent.key], copy, checker)]
