"""The chair's verdict on the ranked ideas. It picks one to lead with, and can add or reorder none."""

from collections.abc import Iterator, Sequence
from typing import Generic

from pydantic import BaseModel

from briefs.quotes import find_quote
from debates.abridging import POSITIONS, Reading
from debates.ideate.ranking import Standing, ranking_for_prompt, scores_for_prompt
from debates.panel import Panel
from debates.verdict.deciding import dissent_in, kpi_targets, rule
from debates.verdict.ruling import Ruled, Ruling, Text
from prose.segments import Prose
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Unreadable, read_json


class Choice(BaseModel):
    lead_with: int  # a rank


class Decision(Ruling[Text], Choice, Generic[Text]):
    pass


class Decided(Ruled):
    decision: Decision[Prose]


async def decide(panel: Panel, ranking: Sequence[Standing]) -> Decided:
    def build(reply: str, scribe: Scribe) -> Decided:
        decision = read_json(Decision[str], reply)
        if not 1 <= decision.lead_with <= len(ranking):
            raise Unreadable(f"lead_with must be the rank of an idea, from 1 to {len(ranking)}.")
        return Decided(
            kpi_targets=kpi_targets(decision, scribe),
            dissent=dissent_in(decision, panel),
            decision=scribe.shape(decision, Decision[Prose]),
        )

    def faults(decided: Decided, sheet: Sheet) -> Iterator[str]:
        lead = sheet.unmarked(ranking[decided.decision.lead_with - 1].idea.name)
        if not find_quote(sheet.unmarked(decided.decision.verdict), lead):
            yield f"The verdict must name the idea that you lead with, and lead_with gives {lead}."

    panel.record.append(ranking_for_prompt(panel, ranking))
    reading = Reading(earlier=None, last=POSITIONS)  # the scores and objections sum the debate up
    scores = [scores_for_prompt(panel, ranking)]
    return await rule(
        panel,
        Decision[str],
        Decided,
        build,
        kpis="three",
        reading=reading,
        also=scores,
        faults=faults,
    )
