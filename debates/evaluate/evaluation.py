"""A finished evaluation, and its `result` in a run's JSON, where a Cite becomes a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from debates.evaluate.deciding import Decided
from debates.evaluate.writing import ASPECTS, Aspect
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.blocks import verdict_result
from debates.verdict.writing import Written
from prose.segments import Cite, Prose
from provenance.sensitivity import Sensitivity


@dataclass(frozen=True)
class Evaluation:
    panel: Panel
    flags: list[Flag]
    decided: Decided
    written: Written[Aspect[Prose]]
    ranked: list[Sensitivity]


def evaluation_result(evaluation: Evaluation) -> dict[str, Any]:
    decided, written = evaluation.decided, evaluation.written
    decision, unwritten = decided.decision, dict.fromkeys(Aspect.model_fields)
    words = {name: dict(written.sections.get(name, unwritten)) for name in ASPECTS}
    return {
        "title": decision.title,
        "verdict": verdict_result(evaluation.panel, decided, written),
        "positioning": {"revised": decision.positioning, **words["positioning"]},
        "audience": {"revised": decision.audience, **words["audience"]},
        "channels": {
            **words["channels"],
            "budget": decided.revision.budget,
            "currency": evaluation.panel.register.currency,
            "lines": _lines(decided),
        },
        "funnel": words["funnel"] | _funnel(decided),
        "check_first": evaluation.ranked,
        "gaps": list(written.gaps),
    }


def _lines(decided: Decided) -> list[dict[str, Any]]:
    lines = zip(decided.decision.lines, decided.present.lines, decided.revision.lines, strict=True)
    return [
        {
            "channel": chosen.channel,
            "running": now.running,
            "spend_now": now.spend,
            "share_now": now.share,
            **dict(line),
            "change": chosen.change,
        }
        for chosen, now, line in lines
    ]


def _funnel(decided: Decided) -> dict[str, Any]:
    decision, revision = decided.decision, decided.revision
    unchanged: Sequence[Cite | None] = revision.unchanged or [None for _ in revision.volumes]
    nouns = [decision.leads, *(stage.becomes for stage in decision.stages)]
    columns = (nouns, [None, *decided.present.rates], [None, *revision.rates], unchanged, revision.volumes)
    fields = ("stage", "rate_now", "rate", "unchanged", "volume")
    return {
        "revised": decision.funnel,
        "stages": [dict(zip(fields, stage, strict=True)) for stage in zip(*columns, strict=True)],
        "results": revision.outcome.results,
        "results_unchanged": unchanged[-1],
        "results_from_shift_alone": revision.shift_alone,
        "target": revision.target,
        "cost_per_result": revision.cost_per_result,
    }
