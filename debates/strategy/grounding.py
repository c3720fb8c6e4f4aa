"""Supplying what the client left out: a short frame, then the working brief's parts in parallel."""

from functools import partial

from pydantic import BaseModel

from debates.panel import Panel
from debates.strategy.rates import Funnel, Rates, forecast, funnel_named
from debates.strategy.working_brief import (
    Frame,
    Outlook,
    Part,
    Prospect,
    WorkingBrief,
    brief_lines,
    frame_lines,
)
from prose.segments import Cite, Prose
from prose.units import COUNT
from provenance.assumed import Assumed
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.scribe import Scribe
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


async def ground_brief(panel: Panel) -> WorkingBrief:
    voice, register = panel.say.voice(Origin.GROUNDED), panel.register
    # A schema would forbid rows, so it is kept for a model that cannot write them.
    in_rows = panel.run.words("ground/assumptions", assumptions=panel.run.words("assumptions"))
    prompt = panel.prompt("ground/frame", cached=True, assumptions=in_rows)
    piece = Piece(
        "ground.frame", "builder", prompt, 2_000, Frame, _frame, review=_faults, schema_on_retry=FrameReply
    )
    frame = await panel.desk.write(piece, voice)
    names = [with_references(register, channel) for channel in frame.channels]
    framed = quoted("frame", "\n".join(frame_lines(register, frame)))
    part = partial(_part_piece, panel, [framed, panel.run.words("ground/part", assumptions=in_rows)])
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
    await panel.run.announce("working_brief", "working_brief", parts=_for_viewers(panel, brief))
    panel.record.append(quoted("working_brief", "\n".join(brief_lines(register, brief))))
    return brief


def _for_viewers(panel: Panel, brief: WorkingBrief) -> list[dict[str, object]]:
    say, register = panel.say, panel.register
    entries = [entry for entry in register.entries.values() if entry.origin is Origin.GROUNDED]
    parts = {
        "told": [Prose.of(say(name), ": ", reading) for name, reading in panel.readings.items()],
        "assumed": [brief.frame.summary],
        **brief.topics,
        "entries_grounded": [Prose.of(entry.statement, ": ", Cite(figure=entry.ref)) for entry in entries],
    }
    return [{"title": say.phrases[key], "points": list(map(register.spell, p))} for key, p in parts.items()]


def _part_piece(panel: Panel, also: list[str], key: str, task: str, **values: str) -> Piece[Part]:
    prompt = panel.prompt(task, cached=True, also=also, **values)
    build = partial(_part, key.startswith("channel"))
    return Piece(
        f"ground.{key}",
        "builder",
        prompt,
        2_000,
        Part,
        build,
        schema_on_retry=PartReply,
        review=_faults,
        one_chance=True,
    )


def _faults(written: Frame | Part, _: Scribe) -> list[str]:
    return written.faults


def _out_of_range(assumptions: list[Assumed]) -> list[str]:
    """The sign of a row whose numbers are in the wrong order."""
    return [
        f"N{number}: its value must lie between low and high, and come before them."
        for number, assumed in enumerate(assumptions, 1)
        if not assumed.low <= assumed.value <= assumed.high
    ]


def _frame(reply: str, scribe: Scribe) -> Frame:
    frame, funnel = read_json(FrameReply, reply), None
    faults = _out_of_range(frame.assumptions)
    if named_more := len(frame.channels) > MOST_CHANNELS:
        faults.append(f"Only {MOST_CHANNELS} channels can be costed. Name those most worth it.")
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
        named_more=named_more,
        faults=faults,
    )


def _part(is_channel: bool, reply: str, scribe: Scribe) -> Part:
    part, rates = read_json(PartReply, reply), None
    faults = _out_of_range(part.assumptions)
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
