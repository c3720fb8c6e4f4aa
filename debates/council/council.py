"""A council that has ruled, and all that code makes of it: the fixes, the next steps and the result."""

from dataclasses import dataclass
from typing import Any

from debates.council.assessing import Assessment
from debates.council.consensus import Consensus
from debates.council.gate import Finding, Gate
from debates.council.judging import Ruling
from debates.council.opposing import Opposition
from debates.council.pitch import CARD_FIELDS, Query
from debates.council.proposing import Proposal, Proposals
from debates.council.verdicts import VETO
from debates.panel import Panel
from debates.transcript import Turn
from prose.segments import Prose


@dataclass(frozen=True)
class Council:
    panel: Panel
    proposals: Proposals
    assessments: list[Turn[Assessment]]
    opposition: Turn[Opposition]
    gates: dict[str, Gate]
    cases: list[Turn[str]]
    ruling: Ruling
    suspect: list[Consensus]

    @property
    def chosen(self) -> Proposal | None:
        return self.proposals.get(self.ruling.reading.choice)

    @property
    def in_question(self) -> Proposal:
        """The chosen proposal; after a NO-GO, the one that came closest."""
        reading = self.ruling.reading
        return self.proposals[reading.would_go[0].proposal if reading.would_go else reading.named]

    @property
    def fixes(self) -> list[Finding]:
        return self.gates[self.chosen.id].faults if self.chosen else []

    @property
    def vetoes(self) -> list[tuple[Proposal, Finding]]:
        return [
            (self.proposals[proposal], fault)
            for proposal, gate in self.gates.items()
            for fault in gate.faults
            if fault.verdict == VETO
        ]

    def way_to_go(self) -> list[Prose]:
        """After a NO-GO, what must change in it: the remedies that the judge chose, and the gate's."""
        gate = self.gates.get(self.in_question.id)
        gated = [fault.remedy for fault in gate.faults] if gate else [self.panel.say("have_it_gated")]
        return list(dict.fromkeys([*(risk.remedy for risk in self.ruling.reading.would_go), *gated]))

    def to_do(self) -> list[Prose]:
        say = self.panel.say
        if not self.chosen:
            return [say("hold_the_budget"), self.opposition.shape.would_turn, say("come_back")]
        opinions = (turn.shape.opinions[self.chosen.id] for turn in self.assessments)
        return [
            *([say("make_the_fixes")] if self.fixes else []),
            *self.chosen.pitch.to_do,
            *(opinion.remedy for opinion in opinions if opinion.verdict != "ready"),
            say("check_in_on", date=say.day(self.chosen.pitch.kill_on)),
        ]

    def to_confirm(self) -> list[Query[Prose]]:
        proposal = self.in_question
        asked = (turn.shape.opinions[proposal.id].to_confirm for turn in self.assessments)
        return [*proposal.pitch.to_confirm, *asked]

    def result(self) -> dict[str, Any]:
        ruling, opposition = self.ruling, self.opposition.shape
        way_to_go = {"proposal": self.in_question.id, "changes": self.way_to_go()}
        return {
            "ruling": ruling.word,
            "proposal": self.chosen and self.chosen.id,
            "reason": ruling.reading.reason,
            "confidence": ruling.reading.confidence,
            "readings": [reading.named for reading in ruling.readings],
            "split": ruling.is_split,
            "risks": ruling.reading.risks,
            "fixes": self.fixes,
            "way_to_go": None if self.chosen else way_to_go,
            "card": self.chosen and _card(self.chosen, self.fixes),
            "next_steps": {"do": self.to_do(), "confirm": self.to_confirm()},
            "proposals": list(map(self._summary, self.proposals.values())),
            "devils_advocate": {"backs": opposition.backs, "evidence": opposition.evidence},
            "suspect_consensus": self.suspect,
        }

    def _summary(self, proposal: Proposal) -> dict[str, Any]:
        gate = self.gates.get(proposal.id)
        return {
            "id": proposal.id,
            "name": proposal.pitch.name,
            "play": proposal.pitch.play,
            **{field: getattr(proposal.costing, field) for field in ("spend", "conversions", "cpa", "mer")},
            "gate": gate and gate.verdict,
            "findings": gate.findings if gate else [],
            "assessments": {t.seat: t.shape.opinions[proposal.id].verdict for t in self.assessments},
        }


def _card(proposal: Proposal, fixes: list[Finding]) -> dict[str, Any]:
    pitch, costing = proposal.pitch, proposal.costing
    return {
        **{field: getattr(pitch, field) for field in ("name", *CARD_FIELDS)},
        "starts": pitch.starts,
        "ends": pitch.ends,
        "placements": [
            {"channel": placement.channel, "bid": placement.bid, "event": placement.event, **dict(buy)}
            for placement, buy in zip(pitch.placements, costing.buys, strict=True)
        ],
        **{field: getattr(costing, field) for field in ("production", "spend", "held_back")},
        "kill": {
            "cpa_ceiling": costing.cpa_ceiling,
            "mer_floor": costing.mer_floor,
            "date": pitch.kill_on,
            "expected_cpa": costing.cpa_by_kill,
            "expected_mer": costing.mer_by_kill,
        },
        "fixes": [fix.remedy for fix in fixes],
    }
