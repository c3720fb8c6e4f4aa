"""The four aspects of the campaign, each by a writer of its own."""

from collections.abc import Iterator
from functools import partial
from typing import Generic

from pydantic import BaseModel

from debates.abridging import Reading
from debates.evaluate.deciding import Decided
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.ruling import Text
from debates.verdict.writing import LayOut, Task, Written, read_whole, write_parts
from prose.segments import Part, Prose
from provenance.sheet import Sheet

ASPECTS = ("positioning", "audience", "channels", "funnel")


class Aspect(BaseModel, Generic[Text]):
    now: Text
    should_be: Text
    why: Text


async def write_aspects(
    panel: Panel, decided: Decided, flags: list[Flag], lay_out: LayOut[Aspect[Prose]]
) -> Written[Aspect[Prose]]:
    read = partial(read_whole, Aspect[str], Aspect[Prose])
    tasks = {name: Task(name, Aspect[Prose], read) for name in ASPECTS}
    # The earlier rounds hold the evidence, and are in the cache. The decision has answered the last.
    choices, reading = _choices(panel.register, decided), Reading(last=None)
    return await write_parts(panel, decided, flags, choices, tasks, lay_out, reading=reading, short=True)


def _choices(sheet: Sheet, decided: Decided) -> Iterator[tuple[Part, ...]]:
    decision, present, revision = decided.decision, decided.present, decided.revision
    yield revision.outcome.for_writers(sheet)
    yield "Positioning: ", decision.positioning
    yield "Audience: ", decision.audience
    for chosen, now, line in zip(decision.lines, present.lines, revision.lines, strict=True):
        before = (now.share or "share not stated") if now.running else "none"
        cost = line.cost_per_lead or "not counted"
        shares = ("; now ", before, "; revised ", line.share, "; cost per lead ", cost)
        yield "Line: ", chosen.channel, *shares, "; ", chosen.change
    yield "Funnel: ", decision.funnel
    yield "It starts with: ", decision.leads
    for stage, rate_now, rate in zip(decision.stages, present.rates, revision.rates, strict=True):
        yield "Stage: ", stage.becomes, "; rate now ", rate_now or "not stated", "; revised ", rate
