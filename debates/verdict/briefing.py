"""A decision as the writers are shown it."""

from collections.abc import Iterable, Iterator

from debates.verdict.ruling import Ruled
from prose.segments import Part, Prose
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.sheet import Sheet
from runs.prompts import quoted

Lines = Iterable[tuple[Part, ...]]


def lines_for_prompt(sheet: Sheet, lines: Lines) -> str:
    """Whatever breaks a model's words hold, so that none can pass for a line of its own."""
    return "\n".join(" ".join(with_references(sheet, Prose.of(*parts)).split()) for parts in lines)


def decision_in_words(sheet: Sheet, ruled: Ruled, choices: Lines) -> str:
    return lines_for_prompt(sheet, _lines(sheet, ruled, choices))


def with_its_figures(sheet: Sheet, decision: str) -> str:
    figures = listing(sheet, sheet.refs_of(Origin.SYNTHESIS, Origin.PLANNED, Origin.DERIVED))
    return quoted("decision", f"{decision}\n\nThe plan's figures:\n{figures}")


def _lines(sheet: Sheet, ruled: Ruled, choices: Lines) -> Iterator[tuple[Part, ...]]:
    yield "Title: ", ruled.decision.title
    yield f"Verdict (confidence {ruled.decision.confidence}): ", ruled.decision.verdict
    yield from choices
    for kpi, level in ruled.kpis:
        yield "KPI: ", kpi.name, f": {kpi.direction} ", level, f" by {kpi.by}; ", kpi.measured_with
    for ref in ruled.in_force:
        yield (f"In force: {ref}. Do not cite {sheet.entries[ref].supersedes} as current.",)
