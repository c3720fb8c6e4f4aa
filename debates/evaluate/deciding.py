"""The chair's revision of the campaign, costed and checked before anything is written."""

from collections.abc import Iterator
from functools import partial

from debates.abridging import ESTIMATES, Reading
from debates.evaluate.decision import Decision
from debates.evaluate.present import Present, present_campaign
from debates.evaluate.revision import Revision, revise
from debates.panel import Panel
from debates.verdict.blanks import refuse_blanks
from debates.verdict.deciding import Adoption, dissent_in, kpi_targets, rule
from debates.verdict.ruling import Ruled
from debates.verdict.shares import share_faults
from prose.segments import Prose
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import read_json


class Decided(Ruled):
    decision: Decision[Prose]
    present: Present
    revision: Revision

    @property
    def results(self) -> Prose:
        """What the objective counts."""
        return self.decision.stages[-1].becomes if self.decision.stages else self.decision.leads


async def decide(panel: Panel) -> Decided:
    build, reading = partial(_build, panel), Reading(earlier=ESTIMATES)
    return await rule(panel, Decision[str], Decided, build, kpis="three", reading=reading, faults=_faults)


def _build(panel: Panel, reply: str, scribe: Scribe) -> Decided:
    decision = read_json(Decision[str], reply)
    scribe.assume(decision.assumptions)
    present = present_campaign(decision, scribe)
    adoption = Adoption(decision.in_force, scribe)
    revision = revise(decision, present, panel.budget, adoption.planner)
    outcome = revision.outcome
    adoption.call(
        {
            "LEADS": revision.volumes[0],
            "RESULTS": outcome.results,
            "TARGET": outcome.target,
            "GAP": outcome.gap,
            "COST_PER_RESULT": revision.cost_per_result,
        }
    )
    decided = Decided(
        present=present,
        revision=revision,
        in_force=adoption.in_force([outcome.results]),
        kpi_targets=kpi_targets(decision, adoption.planner),
        dissent=dissent_in(decision, panel),
        decision=scribe.shape(decision, Decision[Prose]),
    )
    scanned = decided.decision
    refuse_blanks(scanned, *scanned.lines, *scanned.stages, but=("title", "change"))
    return decided


def _faults(decided: Decided, sheet: Sheet) -> Iterator[str]:
    """If they remain, the document prints the true arithmetic and leaves out what the brief does not say."""
    yield from decided.present.struck_out
    yield from share_faults(line.share for line in decided.decision.lines)
    yield from decided.revision.outcome.faults(sheet, decided.decision.meets_target)
