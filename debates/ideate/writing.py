"""Each idea worked up for the client, by a writer of its own."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

from pydantic import BaseModel

from briefs.quotes import find_quote
from debates.abridging import WITHOUT_THE_DEBATE, debated
from debates.ideate.deciding import Decided
from debates.ideate.ranking import Standing
from debates.panel import Panel
from debates.transcript import Flag
from debates.verdict.briefing import lines_for_prompt
from debates.verdict.ruling import Text
from debates.verdict.writing import LayOut, Task, Written, read_whole, write_parts
from prose.segments import Prose
from runs.prompts import quoted


class Treatment(BaseModel, Generic[Text]):
    insight: Text
    execution: Text
    first_test: Text


def part_for(standing: Standing) -> str:
    return f"idea.{standing.rank}"


async def work_up(
    panel: Panel,
    ranking: Sequence[Standing],
    decided: Decided,
    flags: list[Flag],
    lay_out: LayOut[Treatment[Prose]],
) -> Written[Treatment[Prose]]:
    read = partial(read_whole, Treatment[str], Treatment[Prose])
    tasks = {
        part_for(s): Task("idea", Treatment[Prose], read, {"rank": str(s.rank), "said": _said_of(panel, s)})
        for s in ranking
    }
    lead = ranking[decided.decision.lead_with - 1]
    choices = [(f"Lead with rank {lead.rank}: ", lead.idea.name)]
    printed = [(standing.idea, standing.objection) for standing in ranking]
    return await write_parts(
        panel,
        decided,
        flags,
        choices,
        tasks,
        lay_out,
        reading=WITHOUT_THE_DEBATE,
        also_printed=printed,
        short=True,
    )


def _said_of(panel: Panel, standing: Standing) -> str:
    """The turn that put it forward. The shortlist's wording holds what later turns made of it."""
    sheet = panel.register
    name = sheet.unmarked(standing.idea.name)
    turns = (turn for held in debated(panel) for turn in held.turns)
    cases = (lines_for_prompt(sheet, [(turn.position, " ", turn.reasoning)]) for turn in turns)
    first = next((case for case in cases if find_quote(case, name, whole_words=True)), "Nobody named it.")
    return quoted("first_proposed", first)
