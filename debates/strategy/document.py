"""How a strategy becomes a document."""

from collections.abc import Iterable, Iterator

from debates.history import History, lineage
from debates.seats import SEATS
from debates.strategy.plan_blocks import NOTHING, PlanBlocks, row
from debates.strategy.result import Strategy
from debates.strategy.verdict_blocks import gap, verdict_blocks
from debates.strategy.writing import SECTIONS
from exports.document import Block, Callout, Document, Heading, Items, Notice, Paragraph, Section, Table
from exports.register_blocks import check_first_blocks, cited_in, entries_to_list, entry_blocks, legend_blocks
from prose.segments import Prose


def strategy_document(strategy: Strategy) -> Document:
    panel, written, plan = strategy.panel, strategy.written, PlanBlocks(strategy)
    say, sheet = panel.say, panel.register

    def section(key: str, blocks: Iterable[Block], number: int | None = None) -> Section:
        return Section(key=key, title=say(f"section_{key}"), blocks=list(blocks), number=number)

    def written_part(key: str) -> list[Block]:
        return [*written.sections.get(key, [gap(say)]), *(plan.blocks() if key == "media_plan" else ())]

    results, target = plan.plan.results, plan.plan.funnel.target
    ranking = check_first_blocks(sheet, strategy.ranked, results, target, plan.results, say)
    register = section("register", ranking, len(SECTIONS) + 1)
    method = section("method", _method(strategy))
    sections = [
        section("verdict", verdict_blocks(strategy, plan.checks())),
        *(section(key, written_part(key), number) for number, key in enumerate(SECTIONS, 1)),
        register,
        section("design_prompt", _handed_on(written_part("design_prompt"))),
        section("working_brief", _working_brief(strategy)),
        method,
    ]
    title, subtitle = strategy.decided.decision.title, say("subtitle", date=say.day(panel.today))
    history = History(panel, strategy.flags, strategy.decided.in_force)
    register.blocks += entry_blocks(entries_to_list(sheet, [title, sections], history), history, say)
    method.blocks += legend_blocks(sheet, cited_in(sheet, [title, sections]), say)
    return Document(
        title=title or say("untitled"),
        subtitle=subtitle,
        language=say.language,
        notices=list(_notices(strategy)),
        sections=sections,
        words=say.for_renderers(),
        levers={"budget": panel.budget},
        twins=_twins(strategy),
        headlines=plan.headlines(),
    )


def _twins(strategy: Strategy) -> dict[str, list[str]]:
    panel = strategy.panel
    replaced = {
        old: [new] for new in strategy.decided.in_force for old in lineage(panel.register.entries, new)[1:]
    }
    return {panel.budget.figure: panel.budget_again, **replaced}


def _handed_on(blocks: list[Block]) -> list[Block]:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    return [Callout(tone="copy", paragraphs=paragraphs)] if len(paragraphs) == len(blocks) else blocks


def _notices(strategy: Strategy) -> Iterator[Notice]:
    panel, say = strategy.panel, strategy.panel.say
    absent = [
        say("seat_in_round", seat=SEATS[seat], round=str(held.number))
        for held in panel.rounds
        for seat in held.absent
    ]
    if absent:
        yield Notice(kind="absent", text=say("absent", who=Prose.joined("; ", absent)))
    if gaps := [say(f"section_{key}") for key in strategy.written.gaps]:
        yield Notice(kind="partial", text=say("partial", parts=Prose.joined(", ", gaps)))
    models = panel.run.profile.models
    if models["adversary"].family == models["builder"].family:
        yield Notice(kind="same_family", text=say("same_family"))


def _points(points: Iterable[Prose]) -> Items:
    return Items(items=[Paragraph(text=point) for point in points])


def _working_brief(strategy: Strategy) -> Iterator[Block]:
    panel, say, brief = strategy.panel, strategy.panel.say, strategy.working_brief
    yield Heading(text=say("told"))
    yield Table(
        headers=row(say("point"), say("our_reading"), say("your_words")),
        rows=[
            row(say(name), panel.readings[name], Prose.of("“", quote, "”"))
            for name, quote in panel.told.items()
        ],
    )
    yield from (Heading(text=say("assumed")), Paragraph(text=brief.frame.summary))
    if brief.missing:
        yield Callout(tone="gap", paragraphs=[Paragraph(text=say("grounding_gap"))])
    for topic, points in brief.topics.items():
        yield from (Heading(text=say(topic)), _points(points))
    yield Heading(text=say("benchmarks"))
    yield Items(
        items=[
            Paragraph(lead=Prose.of(channel, ":"), text=Prose.joined(" ", part.points))
            for channel, part in brief.channels
        ]
    )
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


def _method(strategy: Strategy) -> Iterator[Block]:
    panel, say = strategy.panel, strategy.panel.say
    models = {role: model.name for role, model in panel.run.profile.models.items() if role != "utility"}
    yield Paragraph(
        text=Prose.joined(" ", [say("method", seats=panel.seat_names()), say("models", **models)])
    )
    yield Heading(text=say("audit"))
    yield (
        Items(
            items=[
                Paragraph(
                    lead=say("flag", severity=say(flag.severity), seat=SEATS[flag.missed_by]),
                    text=flag.text,
                )
                for flag in strategy.flags
            ],
            ordered=True,
        )
        if strategy.flags
        else Paragraph(text=say("no_flags"))
    )
