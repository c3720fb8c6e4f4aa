"""A finished strategy, and its `result` in a run's JSON, where a Cite becomes a number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from debates.panel import Panel
from debates.strategy.deciding import Decided
from debates.strategy.totals import Total
from debates.strategy.working_brief import WorkingBrief
from debates.transcript import Flag
from debates.verdict.blocks import verdict_result
from debates.verdict.writing import Written
from exports.document import Block, Document
from prose.segments import Cite
from provenance.sensitivity import Sensitivity


@dataclass(frozen=True)
class Strategy:
    panel: Panel
    working_brief: WorkingBrief
    flags: list[Flag]
    decided: Decided
    written: Written[list[Block]]
    ranked: list[Sensitivity]
    totals: dict[str, Total]


def strategy_result(strategy: Strategy, document: Document) -> dict[str, Any]:
    decided, written = strategy.decided, strategy.written
    decision = decided.decision
    return {
        "title": decision.title,
        "verdict": {
            **verdict_result(strategy.panel, decided, written),
            "design_prompt": written.sections.get("design_prompt"),
        },
        "proposition": decision.proposition,
        "segments": decision.segments,
        "territories": decision.territories,
        "working_brief": _working_brief(strategy),
        "media_plan": _media_plan(strategy),
        "check_first": strategy.ranked,
        "sections": [section for section in document.sections if section.number],
        "gaps": list(written.gaps),
    }


def _working_brief(strategy: Strategy) -> dict[str, Any]:
    panel, brief = strategy.panel, strategy.working_brief
    return {
        **{name: {"reading": panel.readings[name], "quote": quote} for name, quote in panel.told.items()},
        "summary": brief.frame.summary,
        **brief.topics,
        "channels": [{"channel": name, "points": part.points} for name, part in brief.channels],
    }


def _media_plan(strategy: Strategy) -> dict[str, Any]:
    decision, plan = strategy.decided.decision, strategy.decided.plan
    return {
        "budget": plan.budget,
        "working_media": plan.working_media.amount,
        "currency": strategy.panel.register.currency,
        "costs": [{"kind": kind, **dict(cost)} for kind, cost in plan.costs],
        "channels": [
            {
                **_fields(
                    chosen, ("channel", "placement", "role", "audience", "terms", "kill_on", "then_move_to")
                ),
                **_fields(line, ("share", "amount", "by_phase", "kill_above")),
                "buying": line.rates.buying,
                "unit_cost": Cite(figure=line.rates.unit_cost),
                "rates": line.rates.model_dump(exclude={"buying"}),
                **dict(line.forecast),
            }
            for chosen, line in zip(decision.lines, plan.lines, strict=True)
        ],
        "phases": [
            {**dict(chosen), **dict(phase)}
            for chosen, phase in zip(decision.phases, plan.phases, strict=True)
        ],
        "not_buying": decision.not_buying,
        "target": plan.funnel.target,
        **_fields(
            plan, ("leads", "results", "cost_per_lead", "cost_per_result", "full_cost_per_result", "reach")
        ),
    }


def _fields(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
