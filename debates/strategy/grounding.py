"""The working brief: what the client left out. A short frame, then its parts in parallel."""

from collections.abc import Iterator
from functools import partial

from pydantic import BaseModel

from debates.panel import Panel
from debates.strategy.rates import Forecast, Funnel, Rates, forecast, funnel_named
from prose.segments import Cite, Prose
from prose.units import COUNT
from provenance.assumed import Assumed
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.outcomes import StepFailed
from runs.prompts import quoted
from runs.replies import Few, Line, Name, Passage, Unreadable, read_json

TOPICS = ("category", "rivals", "segments")
MOST_CHANNELS = 6


class FrameReply(BaseModel):
    summary: Passage
    results: Name
    leads: Name
    assumptions: Few[Assumed]
    target: Name
    funnel: Few[Name]
    channels: Few[Name]


class PartReply(BaseModel):
    assumptions: Few[Assumed]
    rates: Rates | None
    points: Few[Line]


class Frame(BaseModel):
    summary: Prose
    results: Prose  # what the objective counts, such as "subscribers"
    leads: Prose  # what media delivers, such as "trial sign-ups"
    funnel: Funnel | None
    channels: list[Prose]
    faults: list[str]


class Part(BaseModel):
    points: list[Prose]
    rates: Rates | None
    faults: list[str]


class Prospect(BaseModel):
    """What the whole budget would bring if it all went on one channel."""

    channel: Prose
    rates: Rates
    forecast: Forecast


class Outlook(BaseModel):
    prospects: list[Prospect]
    target: Cite
    affordable: Cite  # per result
    best: Cite
    gap: Cite


class WorkingBrief(BaseModel):
    frame: Frame
    topics: dict[str, list[Prose]]
    channels: list[tuple[Prose, Part]]
    outlook: Outlook | None
    missing: list[str]


async def ground_brief(panel: Panel) -> WorkingBrief:
    voice, register = panel.say.voice(Origin.GROUNDED), panel.register
    prompt = panel.prompt("ground/frame", assumptions=panel.run.words("assumptions"))
    frame = await panel.desk.write(
        Piece("ground.frame", "builder", prompt, 2_000, Frame, _frame, schema=FrameReply, review=_faults),
        voice,
    )
    names = [with_references(register, channel) for channel in frame.channels]
    part = partial(_part_piece, panel, quoted("frame", "\n".join(_frame_lines(register, frame))))
    pieces = [part(topic, f"ground/{topic}") for topic in TOPICS]
    pieces += [
        part(f"channel.{n}", "ground/channel", channel=quoted("channel", c)) for n, c in enumerate(names, 1)
    ]
    written = await panel.desk.write_all(pieces, voice)
    topics = dict(zip(TOPICS, written, strict=False))
    channels = [
        (c, p) for c, p in zip(frame.channels, written[len(TOPICS) :], strict=True) if isinstance(p, Part)
    ]

    async def look_ahead() -> Outlook | None:
        return _outlook(panel, frame.funnel, channels) if frame.funnel else None

    brief = WorkingBrief(
        frame=frame,
        topics={topic: p.points for topic, p in topics.items() if isinstance(p, Part)},
        channels=channels,
        outlook=await panel.desk.step("ground.outlook", Outlook | None, look_ahead),  # type: ignore[arg-type]
        missing=[failure.step for failure in written if isinstance(failure, StepFailed)],
    )
    panel.record.append(quoted("working_brief", "\n".join(_brief_lines(register, brief))))
    return brief


def _part_piece(panel: Panel, frame: str, key: str, task: str, **values: str) -> Piece[Part]:
    also = [frame, panel.run.words("ground/part", assumptions=panel.run.words("assumptions"))]
    prompt = panel.prompt(task, cached=True, also=also, **values)
    build = partial(_part, key.startswith("channel"))
    return Piece(
        f"ground.{key}",
        "builder",
        prompt,
        2_000,
        Part,
        build,
        schema=PartReply,
        review=_faults,
        one_chance=True,
    )


def _faults(written: Frame | Part, _: Scribe) -> list[str]:
    return written.faults


def _frame(reply: str, scribe: Scribe) -> Frame:
    frame, funnel, faults = read_json(FrameReply, reply), None, []
    scribe.assume(frame.assumptions)
    try:
        funnel = funnel_named(scribe, frame.target, frame.funnel)
    except Unreadable as fault:
        faults.append(str(fault))
    return Frame(
        summary=scribe.prose(frame.summary),
        results=scribe.prose(frame.results),
        leads=scribe.prose(frame.leads),
        funnel=funnel,
        channels=[scribe.prose(channel) for channel in frame.channels[:MOST_CHANNELS]],
        faults=faults,
    )


def _part(is_channel: bool, reply: str, scribe: Scribe) -> Part:
    part, rates, faults = read_json(PartReply, reply), None, []
    scribe.assume(part.assumptions)
    try:
        rates = part.rates.resolved(scribe, "rates") if is_channel and part.rates else None
    except Unreadable as fault:
        faults.append(str(fault))
    if is_channel and not part.rates:
        faults.append("A channel needs its rates.")
    return Part(points=[scribe.prose(point) for point in part.points], rates=rates, faults=faults)


def _outlook(panel: Panel, funnel: Funnel, channels: list[tuple[Prose, Part]]) -> Outlook | None:
    register, target = panel.register, funnel.target.figure
    prospects = [
        Prospect(
            channel=name,
            rates=part.rates,
            forecast=forecast(register, part.rates, panel.budget, funnel.rates),
        )
        for name, part in channels
        if part.rates
    ]
    if not prospects:
        return None
    best = register.derive(f"max({', '.join(p.forecast.results.figure for p in prospects)})", COUNT)
    return Outlook(
        prospects=prospects,
        target=funnel.target,
        affordable=register.derive(f"{panel.budget.figure} / {target}", register.currency),
        best=best,
        gap=register.derive(f"max({best.figure} - {target}, {target} - {best.figure})", COUNT),
    )


def _frame_lines(sheet: Sheet, frame: Frame) -> Iterator[str]:
    write = partial(with_references, sheet)
    yield write(frame.summary)
    yield f"Results, which the objective counts: {write(frame.results)}"
    yield f"Leads, which media delivers: {write(frame.leads)}"
    if frame.funnel:
        yield f"Target: {write(Prose.of(frame.funnel.target))}"
        yield f"Funnel from lead to result: {', '.join(frame.funnel.rates) or 'none, for a lead is a result'}"
    yield f"Channels to cost: {'; '.join(map(write, frame.channels))}"
    yield "\nAssumptions:"
    yield listing(sheet, sheet.refs_of(Origin.GROUNDED))


def _brief_lines(sheet: Sheet, brief: WorkingBrief) -> Iterator[str]:
    write = partial(with_references, sheet)
    yield from _frame_lines(sheet, brief.frame)
    for topic, points in brief.topics.items():
        yield from (f"\n{topic.capitalize()}:", *(f"- {write(point)}" for point in points))
    for channel, part in brief.channels:
        yield from (f"\nChannel: {write(channel)}", *(f"- {write(point)}" for point in part.points))
        if part.rates:
            yield f"Rates: {part.rates.for_prompt()}"
    if brief.outlook:
        yield from (write(Prose.of(*line)) for line in _outlook_lines(sheet, brief.outlook))


def _outlook_lines(sheet: Sheet, outlook: Outlook) -> Iterator[tuple[str | Cite | Prose, ...]]:
    yield ("\nDoes the plan close? Worked out by code, before production and fees take their part:",)
    yield ("The budget allows ", outlook.affordable, " for each result.")
    for prospect in outlook.prospects:
        costs = prospect.forecast
        each = (": ", costs.cost_per_lead, " a lead, ", costs.cost_per_result, " a result; ")
        limit = costs.most_it_can_absorb
        saturation = (", but its audience can absorb at most ", limit) if limit else ()
        yield (
            "- ",
            prospect.channel,
            *each,
            "the whole budget would bring ",
            costs.results,
            *saturation,
            ".",
        )
    if not sheet.at_least(outlook.best, outlook.target):
        yield (
            "It does not close: even the best channel, given all the money, falls short by ",
            outlook.gap,
            ".",
        )
    else:
        yield ("It can close, but only with a mix that costs no more than that, and saturates no audience.",)
