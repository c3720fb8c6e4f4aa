"""The revised campaign's arithmetic. The chair chooses shares and names rates; the rest is formulas."""

from collections.abc import Sequence

from pydantic import BaseModel

from debates.evaluate.decision import Decision
from debates.evaluate.present import Present
from debates.verdict.outcome import Outcome, gap_between
from debates.verdict.shares import Slice, split
from prose.references import without_figures
from prose.segments import Cite
from prose.units import COUNT, PERCENT
from provenance.naming import figure_named
from provenance.register import Register
from provenance.scribe import Scribe
from runs.replies import Unreadable


class RevisedLine(Slice):
    cost_per_lead: Cite | None  # None for one that brings no lead that can be counted
    leads: Cite | None  # None for one that is cut too, so that the forecast does not rest on its cost


class Revision(BaseModel):
    budget: Cite
    lines: list[RevisedLine]
    all_shares: Cite
    rates: list[Cite]
    volumes: list[Cite]  # the leads, then what each step of the funnel leaves
    # Likewise for the same budget at today's shares and rates, where the brief gives them all.
    unchanged: list[Cite] | None
    shift_alone: Cite | None  # results from the new shares at today's rates, if a rate is to change
    target: Cite
    gap: Cite
    cost_per_result: Cite

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.volumes[-1], self.target, self.gap)


def revise(decision: Decision[str], present: Present, budget: Cite, scribe: Scribe) -> Revision:
    """Raises Unreadable if the decision cannot be costed."""
    register, money = scribe.register, scribe.register.currency
    whole = register.derive(budget.figure, money, "the total budget")
    lines = _lines(decision, whole, scribe)
    rates = [
        Cite(figure=figure_named(scribe, step.rate, PERCENT, f"stages: {step.becomes}: rate"))
        for step in decision.stages
    ]
    stages = [decision.leads, *(step.becomes for step in decision.stages)]
    nouns = [without_figures(stage, register.language) for stage in stages]
    leads = " + ".join(line.leads.figure for line in lines if line.leads)
    volumes = _through_the_funnel(register, leads, rates, [f"expected {noun}, as revised" for noun in nouns])
    unchanged, shift_alone = None, None
    if len(rates_now := [rate for rate in present.rates if rate]) == len(rates):
        if present.is_whole and (leads_now := _leads_now(register, present, lines, whole)):
            abouts = [f"expected {noun}, if nothing changed" for noun in nouns]
            unchanged = _through_the_funnel(register, leads_now, rates_now, abouts)
        if rates_now != rates:
            abouts = [*[""] * len(rates), f"expected {nouns[-1]}, from the new shares at today's rates"]
            shift_alone = _through_the_funnel(register, leads, rates_now, abouts)[-1]
    target = Cite(figure=figure_named(scribe, decision.target, COUNT, "target"))
    return Revision(
        budget=whole,
        lines=lines,
        all_shares=register.derive(" + ".join(line.share.figure for line in lines), PERCENT),
        rates=rates,
        volumes=volumes,
        unchanged=unchanged,
        shift_alone=shift_alone,
        target=target,
        gap=gap_between(register, volumes[-1], target),
        cost_per_result=register.derive(
            f"{whole.figure} / {volumes[-1].figure}", money, "cost per result, on the whole budget"
        ),
    )


def _lines(decision: Decision[str], whole: Cite, scribe: Scribe) -> list[RevisedLine]:
    register = scribe.register
    if not any(line.share and line.cost_per_lead.strip() for line in decision.lines):
        raise Unreadable("lines: at least one needs both a share and a cost_per_lead, or nothing is bought.")
    names = [without_figures(line.channel, register.language) for line in decision.lines]
    slices = split(register, whole, "the budget", [line.share for line in decision.lines], names)
    lines = []
    for line, name, part in zip(decision.lines, names, slices, strict=True):
        cost, leads = None, None
        if line.cost_per_lead.strip():
            where = f"lines: {name}: cost_per_lead"
            cost = Cite(figure=figure_named(scribe, line.cost_per_lead, register.currency, where))
        if cost and line.share:
            leads = register.derive(f"floor({part.amount.figure} / {cost.figure})", COUNT, f"{name}: leads")
        lines.append(RevisedLine(share=part.share, amount=part.amount, cost_per_lead=cost, leads=leads))
    return lines


def _leads_now(register: Register, present: Present, lines: Sequence[RevisedLine], whole: Cite) -> str:
    """The budget divided as today's money is: not by the shares, which are rounded or a what-if can move."""
    sizes = [now.spend if present.spend else now.share for now in present.lines]
    total = present.spend or register.derive(" + ".join(size.figure for size in sizes if size), PERCENT)
    formulas = (
        f"floor({whole.figure} * ({size.figure} / {total.figure}) / {line.cost_per_lead.figure})"
        for size, line in zip(sizes, lines, strict=True)
        if size and line.cost_per_lead
    )
    return " + ".join(register.derive(formula, COUNT).figure for formula in formulas)


def _through_the_funnel(
    register: Register, leads: str, rates: Sequence[Cite], abouts: Sequence[str]
) -> list[Cite]:
    volumes = [register.derive(leads, COUNT, abouts[0])]
    for rate, about in zip(rates, abouts[1:], strict=True):
        volumes.append(register.derive(f"floor({volumes[-1].figure} * {rate.figure})", COUNT, about))
    return volumes
