"""The media plan's arithmetic. The chair chooses shares and names rates; every other number is a formula."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from pydantic import BaseModel

from debates.strategy.decision import Cost, Decision, Line, Phase
from debates.strategy.rates import Forecast, Funnel, Rates, forecast, funnel_named
from debates.verdict.outcome import Outcome, gap_between
from debates.verdict.shares import Slice, exact_shares, parts_of, shares_of, split
from prose.references import without_figures
from prose.segments import Cite, Prose
from prose.units import COUNT, PERCENT
from provenance.naming import figure_named
from provenance.scribe import Scribe
from runs.replies import Unreadable


class PlannedLine(Slice):
    rates: Rates
    by_phase: list[Cite | None]
    forecast: Forecast
    kill_above: Cite

    def flight(self, phases: Sequence[Phase[Prose]]) -> list[Phase[Prose]]:
        return [phase for phase, amount in zip(phases, self.by_phase, strict=True) if amount]


class Plan(BaseModel):
    budget: Cite
    costs: list[tuple[str, Slice]]
    working_media: Slice
    lines: list[PlannedLine]
    phases: list[Slice]
    all_shares: Cite
    funnel: Funnel
    leads: Cite
    results: Cite
    gap: Cite  # between results and target, whichever is larger
    cost_per_lead: Cite
    cost_per_result: Cite
    full_cost_per_result: Cite
    universe: Cite | None
    reach: tuple[Cite, Cite] | None  # at least, and at most

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.results, self.funnel.target, self.gap)


def make_plan(decision: Decision[str], budget: Cite, scribe: Scribe, costed: Mapping[str, Rates]) -> Plan:
    """`costed` are the working brief's rates. Raises Unreadable if the decision cannot be costed."""
    register, money = scribe.register, scribe.register.currency
    whole = register.derive(budget.figure, money, "the total budget").figure
    funnel = funnel_named(scribe, decision.target, decision.funnel)
    costs = [(cost.kind, slice_) for cost in decision.costs if (slice_ := _cost(cost, whole, scribe))]
    media = register.derive(_less(whole, (s.amount for _, s in costs)), money, "working media")
    if (register.value(media.figure) or 0) <= 0:
        raise Unreadable("costs: they leave nothing of the budget for media.")
    media_share = _less("ONE", (s.share for _, s in costs)) if costs else f"{media.figure} / {whole}"
    lines = _lines(decision, media, funnel, scribe, costed)

    def total(cells: Iterable[Cite | None], unit: str, about: str) -> Cite:
        return register.derive(" + ".join(cell.figure for cell in cells if cell), unit, about)

    names = [without_figures(phase.name, register.language) for phase in decision.phases]
    amounts = [total((n.by_phase[i] for n in lines), money, f"{name}: spend") for i, name in enumerate(names)]
    shares = shares_of(register, media, amounts, lambda i: f"{names[i]}: share of working media")
    leads = total((line.forecast.leads for line in lines), COUNT, "expected leads, in all")
    results = total((line.forecast.results for line in lines), COUNT, "expected results, in all")
    got = results.figure
    universe = figure_named(scribe, decision.universe, COUNT, "universe") if decision.universe.strip() else ""
    return Plan(
        budget=Cite(figure=whole),
        costs=costs,
        working_media=Slice(
            share=register.derive(media_share, PERCENT, "working media's share"), amount=media
        ),
        lines=lines,
        phases=[Slice(share=share, amount=amount) for share, amount in zip(shares, amounts, strict=True)],
        all_shares=total((line.share for line in lines), PERCENT, ""),
        funnel=funnel,
        leads=leads,
        results=results,
        gap=gap_between(register, results, funnel.target),
        cost_per_lead=register.derive(
            f"{media.figure} / {leads.figure}", money, "blended media cost per lead"
        ),
        cost_per_result=register.derive(f"{media.figure} / {got}", money, "blended media cost per result"),
        full_cost_per_result=register.derive(
            f"{whole} / {got}", money, "cost per result, on the whole budget"
        ),
        universe=Cite(figure=universe) if universe else None,
        reach=_combined_reach(lines, universe, scribe),
    )


def _less(whole: str, parts: Iterable[Cite]) -> str:
    return " - ".join([whole, *(part.figure for part in parts)])


def _cost(cost: Cost, budget: str, scribe: Scribe) -> Slice | None:
    register, about = scribe.register, f"{cost.kind}: share of the budget"
    if cost.fixed_amount.strip():
        amount = figure_named(scribe, cost.fixed_amount, register.currency, f"costs: {cost.kind}")
        share = register.derive(f"round({amount} / {budget} * THOUSAND) / THOUSAND", PERCENT, about)
    elif cost.percent_of_budget:
        share = register.plan(cost.percent_of_budget, PERCENT, f"costs.{cost.kind}", about)
        amount = f"round({budget} * {share.figure})"
    else:
        return None
    return Slice(share=share, amount=register.derive(amount, register.currency, f"{cost.kind}: cost"))


def _lines(
    decision: Decision[str], media: Cite, funnel: Funnel, scribe: Scribe, costed: Mapping[str, Rates]
) -> list[PlannedLine]:
    register, money = scribe.register, scribe.register.currency
    names = [without_figures(line.channel, register.language) for line in decision.lines]
    slices = split(register, media, "working media", [line.share for line in decision.lines], names)
    planned = []
    for index, (line, name, part) in enumerate(zip(decision.lines, names, slices, strict=True)):
        rates = _rates_of(line, costed).resolved(scribe, f"lines: {name}")
        kill_about = f"{name}: the cost per lead above which it is stopped"
        planned.append(
            PlannedLine(
                share=part.share,
                amount=part.amount,
                rates=rates,
                by_phase=_by_phase(line, index, len(decision.phases), part.amount, scribe),
                forecast=forecast(register, rates, part.amount, funnel.rates, name),
                kill_above=register.plan(line.kill_above, money, f"lines.{index}.kill_above", kill_about),
            )
        )
    for index, phase in enumerate(decision.phases):
        if not any(line.by_phase[index] for line in planned):
            raise Unreadable(
                f"phases: no line spends in {phase.name!r}. List only phases in which media runs."
            )
    return planned


def _rates_of(line: Line[str], costed: Mapping[str, Rates]) -> Rates:
    if isinstance(line.rates, Rates):
        return line.rates
    for channel, rates in costed.items():
        if channel.casefold().split() == line.rates.casefold().split():
            return rates
    names = "; ".join(costed) or "there is none"
    raise Unreadable(f"lines: {line.channel}: spell out its rates, or name a costed channel ({names}).")


def _by_phase(line: Line[str], index: int, phases: int, amount: Cite, scribe: Scribe) -> list[Cite | None]:
    register = scribe.register
    if len(line.split_by_phase) != phases or not any(line.split_by_phase):
        raise Unreadable(
            f"lines: {line.channel}: split_by_phase needs {phases} shares, one a phase, totalling 100."
        )
    weights: dict[int, Decimal] = {
        n: share for n, share in enumerate(exact_shares(line.split_by_phase)) if share
    }
    shares = [register.plan(s, PERCENT, f"lines.{index}.split_by_phase.{n}", "") for n, s in weights.items()]
    formulas = [f"round({amount.figure} * {share.figure})" for share in shares]
    parts = dict(
        zip(
            weights, parts_of(register, amount.figure, formulas, register.currency, lambda _: ""), strict=True
        )
    )
    return [parts.get(phase) for phase in range(phases)]


def _combined_reach(lines: Sequence[PlannedLine], universe: str, scribe: Scribe) -> tuple[Cite, Cite] | None:
    """Nobody knows how far audiences overlap, so it lies between the largest line and the sum of all."""
    reaches = [line.forecast.reach.figure for line in lines if line.forecast.reach]
    if not reaches:
        return None
    capped = f"min({universe}, {{}})" if universe else "{}"
    return (
        scribe.register.derive(
            capped.format(f"max({', '.join(reaches)})"), COUNT, "combined reach, at least"
        ),
        scribe.register.derive(capped.format(" + ".join(reaches)), COUNT, "combined reach, at most"),
    )
