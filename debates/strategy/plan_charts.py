"""The media plan in pictures: where the money goes, when, and what comes of it."""

from collections.abc import Iterator

from debates.strategy.result import Strategy
from exports.document import (
    Block,
    Flight,
    Flighting,
    Funnel,
    Heading,
    Paragraph,
    Period,
    Share,
    Shares,
    Stage,
)
from prose.segments import Prose


class PlanCharts:
    def __init__(self, strategy: Strategy) -> None:
        self.say, self.totals, self.frame = strategy.panel.say, strategy.totals, strategy.working_brief.frame
        self.decision, self.plan = strategy.decided.decision, strategy.decided.plan
        self.lines = list(zip(self.decision.lines, self.plan.lines, strict=True))

    def split(self) -> Shares:
        parts = [Share(label=c.channel, value=p.amount, share=p.share) for c, p in self.lines]
        return Shares(title=self.say("working_media"), whole=self.plan.working_media.amount, parts=parts)

    def flighting(self) -> Flighting:
        say = self.say
        periods = [
            Period(
                name=phase.name,
                dates=say("dates", starts=say.day(phase.starts), ends=say.day(phase.ends)),
                starts=phase.starts,
                ends=phase.ends,
            )
            for phase in self.decision.phases
        ]
        flights = [Flight(label=c.channel, amounts=p.by_phase) for c, p in self.lines]
        return Flighting(title=say("spend_over_time"), periods=periods, flights=flights)

    def funnel(self) -> Iterator[Block]:
        say, frame = self.say, self.frame
        if len(self.totals) < 2:
            return
        names = {
            "impressions": say("stage_impressions"),
            "clicks": say("stage_clicks"),
            "leads": Prose.of(frame.leads),
            "results": Prose.of(frame.results),
        }
        stages = [Stage(label=names[name], value=t.value, rate=t.rate) for name, t in self.totals.items()]
        steps = (
            Prose.of(s.value, " ", s.label, Prose.of(" (", s.rate, ")") if s.rate else "") for s in stages
        )
        in_words = say("stages", stages=Prose.joined(", ", steps))
        caveat = "" if all(total.is_whole for total in self.totals.values()) else say("stages_not_whole")
        yield Heading(text=say("the_funnel"))
        yield Funnel(
            title=say("expected", results=frame.results), stages=stages, target=self.plan.funnel.target
        )
        yield Paragraph(text=Prose.joined(" ", [in_words, caveat]))
