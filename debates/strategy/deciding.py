"""The one call that decides, and code's checks on it before anything is written."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import pairwise

from pydantic import BaseModel

from debates.history import lineage
from debates.moves import judgement
from debates.panel import Panel
from debates.seats import CHAIR, first_seat_named
from debates.strategy.decision import Decision, Kpi, Line, Phase, Test
from debates.strategy.plan import Plan, PlannedLine, make_plan
from debates.strategy.shares import WHOLE
from debates.transcript import turn_key
from prose.numerals import is_printable
from prose.references import without_figures
from prose.scanner import read_quantity
from prose.segments import Cite, Prose
from prose.sentences import SENTENCE_END
from prose.units import currencies_of, unit_of
from provenance.naming import figure_named
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.replies import Unreadable, read_json

DECISION_TOKENS = 6_000  # twice a decision with eight lines
MOST_VERDICT_SENTENCES = 4
ROUNDING_SLACK = Decimal("0.5")  # thirds written as 33.3 total 99.9


class Decided(BaseModel):
    decision: Decision[Prose]
    plan: Plan
    in_force: list[str]  # entries from the debate that replace earlier ones
    kpi_targets: list[Cite]
    checks: list[tuple[Cite, Cite]]  # the two sides of each of the decision's checks
    dissent: list[str]  # keys of turns


async def decide(panel: Panel) -> Decided:
    return await judgement(
        panel,
        "decision",
        CHAIR.key,
        "decision",
        Decided,
        partial(_build, panel),
        max_tokens=DECISION_TOKENS,
        values={"assumptions": panel.run.words("assumptions")},
        schema=Decision[str],
        review=lambda decided, scribe: list(_faults(panel, decided, scribe.register)),
    )


def _build(panel: Panel, reply: str, scribe: Scribe) -> Decided:
    decision, entries = read_json(Decision[str], reply), scribe.register.entries
    if not decision.verdict.strip():
        raise Unreadable("verdict: it is empty.")
    if any(p.ends < p.starts for p in decision.phases) or any(
        a.starts > b.starts for a, b in pairwise(decision.phases)
    ):
        raise Unreadable("phases: list them in order, each ending after it starts.")
    scribe.assume(decision.assumptions)
    named = filter(None, map(scribe.find, decision.in_force))
    adopted = [ref for ref in named if ref in entries and entries[ref].supersedes]
    # In the plan, a replaced entry stands for the one in force. In prose it still means itself.
    replaced = {old: new for new in adopted for old in lineage(entries, new)[1:] if old not in adopted}
    planner = replace(scribe, names=scribe.names | replaced)
    plan = make_plan(decision, panel.budget, planner)
    for names in (scribe.names, planner.names):
        names |= {name: cite.figure for name, cite in _computed_names(plan).items()}
    used = [
        e.ref for cite in (plan.results, *(plan.reach or ())) for e in scribe.register.rests_on(cite.figure)
    ]
    spoken = {turn.key for turn in panel.turns}
    dissent = [
        turn_key(d.round, first_seat_named(d.seat, panel.roster_names) or "") for d in decision.dissent
    ]
    return Decided(
        plan=plan,
        in_force=list(dict.fromkeys([*adopted, *(ref for ref in used if entries[ref].supersedes)])),
        kpi_targets=[_kpi_target(kpi, index, planner) for index, kpi in enumerate(decision.kpis)],
        checks=[_sides(check, planner) for check in decision.checks],
        dissent=[key for key in dict.fromkeys(dissent) if key in spoken],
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


def _kpi_target(kpi: Kpi[str], index: int, scribe: Scribe) -> Cite:
    """A figure that exists, or else a threshold that the plan chooses for itself."""
    written = kpi.target.strip()
    threshold = read_quantity(written, scribe.register.language)
    if threshold and threshold.text == written and threshold.high is None and is_printable(threshold.value):
        unit = unit_of(threshold, scribe.register.currency)
        return scribe.register.plan(
            threshold.value,
            unit,
            f"kpis.{index}.target",
            f"KPI threshold: {without_figures(kpi.name, scribe.register.language)}",
        )
    return Cite(
        figure=figure_named(scribe, written, None, f"kpis: the target of {kpi.name!r}, unless one number,")
    )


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
    if abs((total := sum(line.share for line in decision.lines)) - WHOLE) > ROUNDING_SLACK:
        yield f"The lines' shares total {total}, not 100."
    if decision.meets_target != sheet.at_least(plan.results, plan.funnel.target):
        results, target = (sheet.figures[cite.figure].text for cite in (plan.results, plan.funnel.target))
        yield (
            f"By code's arithmetic this plan brings {results} against a target of {target}, so meets_target "
            "is wrong. Change the plan or the verdict, not the rates."
        )
    if len(SENTENCE_END.split(decision.verdict.spell(lambda _: "N"))) > MOST_VERDICT_SENTENCES:
        yield f"The verdict has more than {MOST_VERDICT_SENTENCES} sentences."
    if decision.phases[0].starts < panel.today:
        yield f"The first phase starts before today, {panel.today}."
    if len(decided.dissent) < len(decision.dissent):
        yield "dissent: each item must name a seat and a round in which it spoke, once."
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
