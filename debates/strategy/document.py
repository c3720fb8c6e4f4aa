"""How a strategy becomes a document."""

from collections.abc import Iterator
from dataclasses import replace

from debates.delivering import bullets, debate_document, gap, section, told_blocks
from debates.seats import AUDITOR
from debates.strategy.plan_blocks import PlanBlocks
from debates.strategy.result import Strategy
from debates.strategy.writing import SECTIONS
from debates.verdict.blocks import the_call, what_follows
from debates.verdict.outcome import rests_on_blocks
from debates.verdict.writing import LayOut, Written
from exports.document import (
    NOTHING,
    Block,
    Callout,
    Check,
    Checks,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
    row,
)
from exports.register_blocks import check_first_blocks
from prose.segments import Prose


def strategy_lay_out(strategy: Strategy) -> LayOut[list[Block]]:
    """For each new state of the writing. What no writer can change is laid out once."""
    panel, say, plan = strategy.panel, strategy.panel.say, PlanBlocks(strategy)
    results, target = plan.plan.results, plan.plan.funnel.target
    ranking = list(check_first_blocks(panel.register, strategy.ranked, results, target, plan.results, say))
    checks, plan_blocks, working_brief = plan.checks(), list(plan.blocks()), list(_working_brief(strategy))

    def lay_out(written: Written[list[Block]]) -> list[Section]:
        def written_part(key: str) -> list[Block]:
            return [*written.sections.get(key, [gap(say)]), *(plan_blocks if key == "media_plan" else ())]

        return [
            section(say, "verdict", _verdict(replace(strategy, written=written), checks)),
            *(section(say, key, written_part(key), number) for number, key in enumerate(SECTIONS, 1)),
            section(say, "register", ranking, len(SECTIONS) + 1),
            section(say, "design_prompt", _handed_on(written_part("design_prompt"))),
            section(say, "working_brief", working_brief),
        ]

    return lay_out


def strategy_document(strategy: Strategy) -> Document:
    return debate_document(
        strategy.panel,
        strategy.decided.decision.title,
        strategy_lay_out(strategy)(strategy.written),
        judge=AUDITOR.key,
        flags=strategy.flags,
        in_force=strategy.decided.in_force,
        gaps=strategy.written.gaps,
        headlines=PlanBlocks(strategy).headlines(),
    )


def _verdict(strategy: Strategy, checks: list[Check]) -> Iterator[Block]:
    panel, (target, *others) = strategy.panel, checks
    yield the_call(panel.say, strategy.decided)
    yield Checks(checks=[target, *(check for check in others if not check.holds(panel.register))])
    yield from rests_on_blocks(panel, strategy.ranked)
    yield from what_follows(panel, strategy.decided, strategy.written)


def _handed_on(blocks: list[Block]) -> list[Block]:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    return [Callout(tone="copy", paragraphs=paragraphs)] if len(paragraphs) == len(blocks) else blocks


def _working_brief(strategy: Strategy) -> Iterator[Block]:
    panel, say, brief = strategy.panel, strategy.panel.say, strategy.working_brief
    yield from told_blocks(panel)
    yield from (Heading(text=say("assumed")), Paragraph(text=brief.frame.summary))
    if brief.missing:
        yield Callout(tone="gap", paragraphs=[Paragraph(text=say("grounding_gap"))])
    for topic, points in brief.topics.items():
        yield from (Heading(text=say(topic)), bullets(points))
    yield Heading(text=say("benchmarks"))
    yield Items(
        items=[
            Paragraph(lead=Prose.of(channel, ":"), text=Prose.joined(" ", part.points))
            for channel, part in brief.channels
        ]
    )
    if brief.frame.named_more:
        yield Paragraph(text=say("surplus_channels"))
    if outlook := brief.outlook:
        yield Paragraph(text=say("outlook", affordable=outlook.affordable))
        yield Table(
            headers=row(*map(say, ("channel", "cost_per_lead", "cost_per_result", "absorbs"))),
            rows=[
                row(
                    p.channel,
                    p.forecast.cost_per_lead,
                    p.forecast.cost_per_result,
                    p.forecast.most_it_can_absorb or NOTHING,
                )
                for p in outlook.prospects
            ],
        )
