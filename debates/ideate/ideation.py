"""A finished ideation, and its `result` in a run's JSON."""

from dataclasses import dataclass
from typing import Any

from debates.ideate.deciding import Decided
from debates.ideate.ranking import Standing
from debates.ideate.writing import Treatment, part_for
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.blocks import verdict_result
from debates.verdict.writing import Written
from prose.numerals import json_number
from prose.segments import Prose


@dataclass(frozen=True)
class Ideation:
    panel: Panel
    flags: list[Flag]
    ranking: list[Standing]
    decided: Decided
    written: Written[Treatment[Prose]]


def ideation_result(ideation: Ideation) -> dict[str, Any]:
    panel, decided, written = ideation.panel, ideation.decided, ideation.written
    unwritten = dict.fromkeys(Treatment.model_fields)
    return {
        "title": decided.decision.title,
        "verdict": {"lead_with": decided.decision.lead_with, **verdict_result(panel, decided, written)},
        "ideas": [
            {
                "rank": standing.rank,
                **dict(standing.idea),
                **dict(written.sections.get(part_for(standing), unwritten)),
                "mean": json_number(standing.mean),
                "lowest": min(standing.scores),
                "highest": max(standing.scores),
                "scores": {seat: standing.marks.get(seat) for seat in panel.roster},
                "objection": standing.objection,
            }
            for standing in ideation.ranking
        ],
        "gaps": list(written.gaps),
    }
