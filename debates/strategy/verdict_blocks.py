"""The verdict: what a client reads first."""

from collections.abc import Iterator

from debates.delivering import gap
from debates.history import speaker
from debates.strategy.result import Strategy
from exports.document import (
    Block,
    Callout,
    Check,
    Checks,
    Heading,
    Items,
    Paragraph,
    Quote,
    Table,
    row,
    stacked,
)
from exports.register_blocks import break_even
from exports.wording import Wording
from prose.segments import Cite, Prose
from provenance.figures import Entry
from provenance.sensitivity import Sensitivity

ASSUMPTIONS_UP_FRONT = 3


def verdict_blocks(strategy: Strategy, checks: list[Check]) -> Iterator[Block]:
    say, sheet, decided = strategy.panel.say, strategy.panel.register, strategy.decided
    decision = decided.decision
    confidence = say("confidence_of", score=f"{decision.confidence}/100")
    yield Callout(tone="verdict", paragraphs=[Paragraph(text=decision.verdict), Paragraph(text=confidence)])
    target, *others = checks
    yield Checks(checks=[target, *(check for check in others if not check.holds(sheet))])
    if ranked := strategy.ranked[:ASSUMPTIONS_UP_FRONT]:
        yield Heading(text=say("rests_on"))
        items = [_assumption(sheet.entries[swing.entry], swing, say) for swing in ranked]
        yield Items(items=items, ordered=True)
    yield Heading(text=say("kpis"))
    yield Table(
        headers=row(*map(say, ("kpi", "target", "by", "measured_with"))),
        rows=[
            row(
                kpi.name,
                say(kpi.direction.replace(" ", "_"), value=target),
                say.day(kpi.by),
                kpi.measured_with,
            )
            for kpi, target in zip(decision.kpis, decided.kpi_targets, strict=True)
        ],
    )
    yield from _risks(strategy)
    yield from _dissent(strategy)
    yield Heading(text=say("next_steps"))
    steps = [row(step.action, step.owner, step.timing) for step in strategy.written.steps or ()]
    yield Table(headers=row(*map(say, ("action", "owner", "timing"))), rows=steps) if steps else gap(say)


def _assumption(entry: Entry, swing: Sensitivity, say: Wording) -> Paragraph:
    worst, best = (swing.at_low, swing.at_high) if swing.more_is_better else (swing.at_high, swing.at_low)
    spread = Prose.of(Cite(figure=entry.ref), ". ", say("across_range", low=worst, high=best), " ")
    text = Prose.of(spread, break_even(swing, say), " ", entry.validate_by)
    return Paragraph(
        lead=Prose.of(entry.statement, ":"), text=text.or_else(Prose.of(spread, entry.validate_by))
    )


def _risks(strategy: Strategy) -> Iterator[Block]:
    say, risks = strategy.panel.say, strategy.written.risks

    def answers(numbers: list[int]) -> Prose | None:
        return say("answers_flags", numbers=", ".join(map(str, numbers))) if numbers else None

    yield Heading(text=say("risks"))
    rows = [
        row(r.risk, say(r.severity), stacked(r.mitigation, answers(r.answers_flags))) for r in risks or ()
    ]
    yield Table(headers=row(*map(say, ("risk", "severity", "mitigation"))), rows=rows) if rows else gap(say)


def _dissent(strategy: Strategy) -> Iterator[Block]:
    say = strategy.panel.say
    yield Heading(text=say("dissent"))
    for turn in strategy.dissent:
        yield Quote(text=stacked(turn.position, turn.challenge), by=speaker(say, turn))
    if not strategy.dissent:
        yield Paragraph(text=say("no_dissent"))
