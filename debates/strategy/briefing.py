"""The decision as the writers are shown it."""

from collections.abc import Iterator

from debates.strategy.deciding import Decided
from prose.segments import Part, Prose
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.sheet import Sheet
from runs.prompts import quoted


def decision_for_prompt(sheet: Sheet, decided: Decided) -> str:
    lines = [with_references(sheet, Prose.of(*parts)) for parts in _lines(sheet, decided)]
    figures = listing(sheet, sheet.refs_of(Origin.SYNTHESIS, Origin.PLANNED, Origin.DERIVED))
    return quoted("decision", "\n".join([*lines, "\nThe plan's figures:", figures]))


def _lines(sheet: Sheet, decided: Decided) -> Iterator[tuple[Part, ...]]:
    decision, plan = decided.decision, decided.plan
    target = plan.funnel.target
    outcome = "clears the target" if sheet.at_least(plan.results, target) else "falls short"
    yield "Title: ", decision.title
    yield f"Verdict (confidence {decision.confidence}): ", decision.verdict
    yield (
        "Code's arithmetic: ",
        plan.results,
        " results against ",
        target,
        f": it {outcome} by ",
        plan.gap,
        ".",
    )
    yield "Proposition: ", decision.proposition
    yield from (("Segment: ", segment.name, ": ", segment.gist) for segment in decision.segments)
    yield from (("Territory: ", territory.name, ": ", territory.gist) for territory in decision.territories)
    yield from (("Phase: ", p.name, f" ({p.starts} to {p.ends}): ", p.aim) for p in decision.phases)
    for chosen, line in zip(decision.lines, plan.lines, strict=True):
        about = Prose.joined("; ", [chosen.placement, chosen.role, chosen.audience, line.rates.for_prompt()])
        phases = Prose.joined(", ", (phase.name for phase in line.flight(decision.phases)))
        kill = ("Stopped above ", line.kill_above, f" a lead on {chosen.kill_on}; money then goes to ")
        yield "Line: ", chosen.channel, ": ", about, ". Runs in ", phases, ". ", *kill, chosen.then_move_to
    yield from (("Not buying: ", item) for item in decision.not_buying)
    yield from (("Refusal: ", item) for item in decision.refusals)
    for kpi, level in zip(decision.kpis, decided.kpi_targets, strict=True):
        yield "KPI: ", kpi.name, f": {kpi.direction} ", level, f" by {kpi.by}; ", kpi.measured_with
    for ref in decided.in_force:
        yield (f"In force: {ref}. Do not cite {sheet.entries[ref].supersedes} as current.",)
