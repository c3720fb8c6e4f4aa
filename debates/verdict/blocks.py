"""The verdict as a client reads it, and as a run's JSON gives it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from debates.delivering import gap
from debates.history import speaker
from debates.panel import Panel
from debates.verdict.ruling import Ruled
from debates.verdict.writing import Risk, Written
from exports.document import Block, Callout, Heading, Paragraph, Quote, Table, row, stacked
from exports.wording import Wording
from prose.segments import Prose

VERDICT_WORDS = Path(__file__).with_name("wording.toml")


def the_call(say: Wording, ruled: Ruled) -> Callout:
    confidence = say("confidence_of", score=f"{ruled.decision.confidence}/100")
    paragraphs = [Paragraph(text=ruled.decision.verdict), Paragraph(text=confidence)]
    return Callout(tone="verdict", paragraphs=paragraphs)


def what_follows(panel: Panel, ruled: Ruled, written: Written[Any]) -> Iterator[Block]:
    """KPIs, risks, dissent and next steps."""
    say = panel.say
    yield Heading(text=say("kpis"))
    yield Table(
        headers=row(*map(say, ("kpi", "target", "by", "measured_with"))),
        rows=[
            row(k.name, say(k.direction.replace(" ", "_"), value=target), say.day(k.by), k.measured_with)
            for k, target in ruled.kpis
        ],
    )
    yield from (Heading(text=say("risks")), _risks(say, written.risks))
    yield Heading(text=say("dissent"))
    yield Paragraph(text=say("dissent_intro" if ruled.dissent else "no_dissent"))
    for turn in ruled.dissenting_turns(panel):
        yield Quote(text=stacked(turn.position, turn.challenge), by=speaker(say, turn))
    yield Heading(text=say("next_steps"))
    steps = [row(step.action, step.owner, step.timing) for step in written.steps]
    yield Table(headers=row(*map(say, ("action", "owner", "timing"))), rows=steps) if steps else gap(say)


def verdict_result(panel: Panel, ruled: Ruled, written: Written[Any]) -> dict[str, Any]:
    return {
        "decision": ruled.decision.verdict,
        "confidence": ruled.decision.confidence,
        "kpis": [{**dict(kpi), "target": target} for kpi, target in ruled.kpis],
        "risks": written.risks,
        "dissent": [
            turn.model_dump(exclude={"key", "stage", "notes", "shape"})
            for turn in ruled.dissenting_turns(panel)
        ],
        "steps": written.steps,
    }


def _risks(say: Wording, risks: Sequence[Risk[Prose]]) -> Block:
    def answers(numbers: list[int]) -> Prose | None:
        key = "answers_flags" if len(numbers) > 1 else "answers_flag"
        return say(key, numbers=", ".join(map(str, numbers))) if numbers else None

    rows = [row(r.risk, say(r.severity), stacked(r.mitigation, answers(r.answers_flags))) for r in risks]
    return Table(headers=row(*map(say, ("risk", "severity", "mitigation"))), rows=rows) if rows else gap(say)
