"""The media plan as a buyer reads it: budget, the nine columns, flighting, reach, and its checks."""

from collections.abc import Iterator

from debates.strategy.decision import Line
from debates.strategy.plan import PlannedLine
from debates.strategy.plan_charts import PlanCharts
from debates.strategy.result import Strategy
from exports.document import (
    NOTHING,
    Block,
    Check,
    Checks,
    Heading,
    Items,
    Labelled,
    Paragraph,
    Table,
    row,
    stacked,
)
from prose.segments import Cite, Prose

NINE_COLUMNS = (
    "channel",
    "role",
    "flight",
    "buying",
    "unit_cost",
    "spend",
    "delivery",
    "outcome",
    "kill_rule",
)


class PlanBlocks:
    def __init__(self, strategy: Strategy) -> None:
        self.say, self.sheet = strategy.panel.say, strategy.panel.register
        self.decided, self.decision, self.plan = (
            strategy.decided,
            strategy.decided.decision,
            strategy.decided.plan,
        )
        self.charts = PlanCharts(strategy)
        self.leads, self.results = strategy.working_brief.frame.leads, strategy.working_brief.frame.results
        self.lines = list(zip(self.decision.lines, self.plan.lines, strict=True))

    def blocks(self) -> Iterator[Block]:
        say = self.say
        yield from (Heading(text=say("budget")), self._budget())
        yield Heading(text=say("the_lines"))
        yield from (self.charts.split(), self._nine_columns())
        yield from (Heading(text=say("flighting")), self.charts.flighting(), self._flighting())
        yield from (*self.charts.funnel(), self._in_all())
        yield from self._reach()
        yield from (Heading(text=say("checks")), Checks(checks=self.checks()))
        yield Heading(text=say("not_buying"))
        yield Items(items=[Paragraph(text=item) for item in self.decision.not_buying])

    def checks(self) -> list[Check]:
        """The target first."""
        return [self.plan.outcome.check(self.say, self.results), *self._other_checks()]

    def headlines(self) -> list[Labelled]:
        say, plan = self.say, self.plan
        return [
            Labelled(label=say("working_media"), value=plan.working_media.amount),
            Labelled(label=say("expected", results=self.results), value=plan.results),
            Labelled(label=say("target"), value=plan.funnel.target),
            Labelled(label=say("full_cost"), value=plan.full_cost_per_result),
        ]

    def _budget(self) -> Table:
        say, plan = self.say, self.plan
        parts = [
            ("working_media", plan.working_media),
            *((f"cost_{kind}", cost) for kind, cost in plan.costs),
        ]
        return Table(
            headers=row(say("item"), say("share"), say("amount")),
            rows=[row(say(name), part.share, part.amount) for name, part in parts],
            total=row(say("budget"), "", plan.budget),
        )

    def _nine_columns(self) -> Table:
        plan = self.plan
        spend, outcome = (
            stacked(plan.working_media.amount, plan.all_shares),
            self._yield(plan.leads, plan.results),
        )
        return Table(
            headers=[self.say(f"column_{column}") for column in NINE_COLUMNS],
            rows=[self._line(chosen, line) for chosen, line in self.lines],
            total=row(self.say("working_media"), "", "", "", "", spend, "", outcome, ""),
            wide=True,
        )

    def _line(self, chosen: Line[Prose], line: PlannedLine) -> list[Prose]:
        say, rates, forecast = self.say, line.rates, line.forecast
        phases = line.flight(self.decision.phases)

        def rate(phrase: str, ref: str) -> Prose | None:
            return say(phrase, value=Cite(figure=ref)) if ref else None

        def cell(name: str) -> Prose | None:
            value = getattr(forecast, name)
            return say(f"so_many_{name}", value=value) if value else None

        steps = [rate("clicking", rates.click_rate) if rates.buying in ("CPM", "FLAT") else None]
        steps.append(rate("converting", rates.conversion) if rates.buying != "CPL" else None)
        return [
            stacked(chosen.channel, chosen.placement),
            stacked(chosen.role, chosen.audience, rate("universe_of", rates.universe)),
            stacked(
                *(
                    say("phase_dates", phase=p.name, starts=say.day(p.starts), ends=say.day(p.ends))
                    for p in phases
                )
            ),
            stacked(say(f"buying_{rates.buying.lower()}"), chosen.terms),
            stacked(Cite(figure=rates.unit_cost), self._basis(rates.unit_cost)),
            stacked(line.amount, line.share),
            stacked(*map(cell, ("bookings", "unspent", "impressions", "clicks", "reach", "frequency"))),
            stacked(
                Prose.joined(" × ", filter(None, steps)),
                self._yield(forecast.leads, forecast.results),
                say("per_lead", value=forecast.cost_per_lead),
            ),
            stacked(
                say("kill_if", value=line.kill_above, date=say.day(chosen.kill_on)),
                say("then_move", where=chosen.then_move_to),
            ),
        ]

    def _yield(self, leads: Cite, results: Cite) -> Prose:
        first = Prose.of(leads, " ", self.leads) if self.plan.funnel.rates else None
        return stacked(first, Prose.of(results, " ", self.results))

    def _basis(self, ref: str) -> Prose:
        entry = self.sheet.entries.get(ref)
        if self.sheet.figures[ref].high is not None:
            return self.say("at_midpoint")
        return entry.basis if entry else self.say(f"origin_{self.sheet.figures[ref].origin}")

    def _in_all(self) -> Paragraph:
        say, plan = self.say, self.plan
        costs = say(
            "blended", lead=plan.cost_per_lead, result=plan.cost_per_result, full=plan.full_cost_per_result
        )
        rates = Prose.joined(" × ", (Cite(figure=ref) for ref in plan.funnel.rates))
        funnel = say("funnel", rates=rates, leads=self.leads, results=self.results) if rates else ""
        return Paragraph(text=Prose.joined(" ", [funnel, costs]))

    def _flighting(self) -> Table:
        say, plan = self.say, self.plan
        phases = [
            stacked(phase.name, say("dates", starts=say.day(phase.starts), ends=say.day(phase.ends)))
            for phase in self.decision.phases
        ]
        return Table(
            headers=row(say("channel"), *phases, say("total")),
            rows=[
                row(c.channel, *(amount or NOTHING for amount in p.by_phase), p.amount) for c, p in self.lines
            ],
            total=row(
                say("working_media"),
                *(stacked(phase.amount, phase.share) for phase in plan.phases),
                stacked(plan.working_media.amount, plan.all_shares),
            ),
            wide=len(phases) > 3,
        )

    def _reach(self) -> Iterator[Block]:
        say, plan = self.say, self.plan
        if not plan.reach:
            return
        yield Heading(text=say("reach_and_frequency"))
        combined = say("combined_reach", least=plan.reach[0], most=plan.reach[1])
        universe = say("out_of_universe", value=plan.universe) if plan.universe else ""
        yield Paragraph(text=Prose.joined(" ", [combined, universe, say("reach_method")]))
        yield Table(
            headers=row(*map(say, ("channel", "impressions", "universe", "reach", "frequency", "basis"))),
            rows=[
                row(
                    c.channel,
                    f.impressions,
                    Cite(figure=p.rates.universe),
                    f.reach,
                    f.frequency,
                    self._basis(p.rates.frequency),
                )
                for c, p in self.lines
                if (f := p.forecast).reach and f.impressions and f.frequency
            ],
        )

    def _other_checks(self) -> Iterator[Check]:
        for test, (value, limit) in zip(self.decision.checks, self.decided.checks, strict=True):
            yield self._check(test.says, value, limit, is_floor=test.relation == ">=")
        for chosen, line in self.lines:
            is_unique = [other.channel for other, _ in self.lines].count(chosen.channel) == 1
            name = chosen.channel if is_unique else Prose.of(chosen.channel, " (", chosen.placement, ")")
            minimum = Cite(figure=line.rates.minimum_spend) if line.rates.minimum_spend else None
            for phrase, figure, bound, is_floor in (
                ("check_minimum", line.amount, minimum, True),
                ("check_saturation", line.amount, line.forecast.most_it_can_absorb, False),
                ("check_kill", line.forecast.cost_per_lead, line.kill_above, False),
            ):
                if bound:
                    yield self._check(self.say(phrase, channel=name), figure, bound, is_floor)

    def _check(self, says: Prose, value: Cite, limit: Cite, is_floor: bool) -> Check:
        finding = self.say("against_floor" if is_floor else "against_ceiling", value=value, limit=limit)
        finding = finding.or_else(self.say("no_result"))
        left, right = (value, limit) if is_floor else (limit, value)
        return Check(says=says, left=left, right=right, if_holds=finding, if_fails=finding)
