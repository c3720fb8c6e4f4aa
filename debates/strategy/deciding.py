"""The one call that decides, and code's checks on it before anything is written."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

from debates.abridging import NO_ARGUMENT, Reading
from debates.panel import Panel
from debates.strategy.decision import Decision, Line, Phase, Test
from debates.strategy.plan import Plan, PlannedLine, make_plan
from debates.strategy.rates import Rates
from debates.strategy.working_brief import WorkingBrief
from debates.verdict.deciding import Adoption, dissent_in, kpi_targets, rule
from debates.verdict.ruling import Ruled
from debates.verdict.shares import share_faults
from prose.segments import Cite, Prose
from prose.units import currencies_of
from provenance.listing import with_references
from provenance.naming import figure_named
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Unreadable, read_json


class Decided(Ruled):
    decision: Decision[Prose]
    plan: Plan
    checks: list[tuple[Cite, Cite]]  # the two sides of each of the decision's checks


async def decide(panel: Panel, brief: WorkingBrief) -> Decided:
    costed = {with_references(panel.register, name): p.rates for name, p in brief.channels if p.rates}
    build, faults = partial(_build, panel, costed), partial(_faults, panel)
    reading = Reading(earlier=NO_ARGUMENT)
    return await rule(
        panel, Decision[str], Decided, build, kpis="four to six", reading=reading, faults=faults
    )


def _build(panel: Panel, costed: Mapping[str, Rates], reply: str, scribe: Scribe) -> Decided:
    decision = read_json(Decision[str], reply)
    if any(p.ends < p.starts for p in decision.phases) or any(
        a.starts > b.starts for a, b in pairwise(decision.phases)
    ):
        raise Unreadable("phases: list them in order, each ending after it starts.")
    scribe.assume(decision.assumptions)
    adoption = Adoption(decision.in_force, scribe)
    plan = make_plan(decision, panel.budget, adoption.planner, costed)
    adoption.call(_computed_names(plan))
    return Decided(
        plan=plan,
        in_force=adoption.in_force([plan.results, *(plan.reach or ())]),
        kpi_targets=kpi_targets(decision, adoption.planner),
        checks=[_sides(check, adoption.planner) for check in decision.checks],
        dissent=dissent_in(decision, panel),
        decision=scribe.shape(decision, Decision[Prose]),
    )


def _computed_names(plan: Plan) -> dict[str, Cite]:
    """What the chair may call the figures that code works out from its choices."""
    return {
        "WORKING_MEDIA": plan.working_media.amount,
        "LEADS": plan.leads,
        "RESULTS": plan.results,
        "TARGET": plan.funnel.target,
        "GAP": plan.gap,
        "COST_PER_LEAD": plan.cost_per_lead,
        "COST_PER_RESULT": plan.cost_per_result,
        "FULL_COST_PER_RESULT": plan.full_cost_per_result,
    }


def _sides(check: Test[str], scribe: Scribe) -> tuple[Cite, Cite]:
    left, right = (
        figure_named(scribe, side, None, "checks: each side") for side in (check.left, check.right)
    )
    units = [scribe.register.figures[ref].unit for ref in (left, right)]
    if len({(currencies_of(unit), unit == "%") for unit in units}) > 1:
        raise Unreadable(f"checks: {check.left} and {check.right} are in different units.")
    return Cite(figure=left), Cite(figure=right)


def _faults(panel: Panel, decided: Decided, sheet: Sheet) -> Iterator[str]:
    """Worth one more try. If they remain, the document prints the true arithmetic and the failed checks."""
    decision, plan = decided.decision, decided.plan
    yield from share_faults(line.share for line in decision.lines)
    yield from plan.outcome.faults(sheet, decision.meets_target)
    if decision.phases[0].starts < panel.today:
        yield f"The first phase starts before today, {panel.today}."
    for chosen, line in zip(decision.lines, plan.lines, strict=True):
        for fault in _line_faults(chosen, line, line.flight(decision.phases), sheet):
            yield f"{sheet.spell(chosen.channel)}: {fault}."


def _line_faults(
    chosen: Line[Prose], line: PlannedLine, flight: list[Phase[Prose]], sheet: Sheet
) -> Iterator[str]:
    cost, minimum = line.forecast.cost_per_lead, line.rates.minimum_spend
    if not flight[0].starts < chosen.kill_on <= max(phase.ends for phase in flight):
        yield "kill_on must fall while the line is running"
    if not sheet.at_least(line.kill_above, cost):
        yield f"its expected cost per lead, {sheet.figures[cost.figure].text}, is above its kill_above"
    if minimum and not sheet.at_least(line.amount, Cite(figure=minimum)):
        yield f"its spend, {sheet.figures[line.amount.figure].text}, is below its minimum"
    if line.rates.buying != "CPL" and not line.rates.gives_reach:
        yield "its reach needs click_rate, universe and frequency"
