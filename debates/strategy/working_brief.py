"""The working brief, and how prompts are shown it."""

from collections.abc import Iterator
from functools import partial

from pydantic import BaseModel

from debates.strategy.rates import Forecast, Funnel, Rates
from prose.segments import Cite, Prose
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.sheet import Sheet

ABOUT_CEILINGS = (
    "What an audience can absorb is the cost of reaching all of it at the top of its frequency's range, "
    "so it exceeds any ceiling above that was worked out at the usual frequency."
)


class Frame(BaseModel):
    summary: Prose
    results: Prose  # what the objective counts, such as "subscribers"
    leads: Prose  # what media delivers, such as "trial sign-ups"
    funnel: Funnel | None
    channels: list[Prose]
    named_more: bool = False  # than can be costed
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


def frame_lines(sheet: Sheet, frame: Frame) -> Iterator[str]:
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


def brief_lines(sheet: Sheet, brief: WorkingBrief) -> Iterator[str]:
    write = partial(with_references, sheet)
    yield from frame_lines(sheet, brief.frame)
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
    yield (ABOUT_CEILINGS,)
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
