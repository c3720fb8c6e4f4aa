"""A strategy's choices as the writers are shown them."""

from collections.abc import Iterator

from debates.strategy.deciding import Decided
from prose.segments import Part, Prose
from provenance.sheet import Sheet


def choices_for_writers(sheet: Sheet, decided: Decided) -> Iterator[tuple[Part, ...]]:
    decision, plan = decided.decision, decided.plan
    yield plan.outcome.for_writers(sheet)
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
