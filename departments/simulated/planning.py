"""The media plan: the strategy's if there is one, and otherwise the usual one for this kind of brief."""

import re
from datetime import date
from decimal import Context, Decimal
from typing import Any

from debates.simulated.prompt import REFERENCE, found
from debates.simulated.script import capitalised
from debates.strategy.simulated.channels import Channel, channel_named, channels
from debates.verdict.simulated.estimates import price_level
from debates.verdict.simulated.flight import flight_of
from departments.simulated.case import Case, prose

DECIDED_LINE = re.compile(r"^Line: (.+?): ", re.MULTILINE)
DECIDED_PHASE = re.compile(r"^Phase: (.+?) \(([\d-]{10}) to ([\d-]{10})\): ", re.MULTILINE)
MOST_CHANNELS = 4  # without a strategy, nothing has shown that the budget stretches further
WORKING_MEDIA = 75  # percent, as is usual once production, fees and a reserve are paid for
SPREAD = Decimal("1.5")  # either side of a rate that nobody has measured
ROUNDED = Context(prec=2)


class Plan:
    def __init__(self, case: Case) -> None:
        self.case, self.words = case, prose("media")
        decision = case.record.block("decision")
        usual = [channels()[key].name for key in case.kind["channels"][:MOST_CHANNELS]]
        self.channels = {name: channel_named(name) for name in DECIDED_LINE.findall(decision) or usual}
        self.phases = [
            (name, date.fromisoformat(starts), date.fromisoformat(ends))
            for name, starts, ends in DECIDED_PHASE.findall(decision)
        ] or [
            (n, *days) for n, days in zip(self.words["phases"], flight_of(case.record).phases(), strict=True)
        ]

    def teach(self) -> None:
        """Gives the script the plan's names, dates and figures."""
        script, record = self.case.script, self.case.record
        *others, last = self.channels
        script.learn({channel.job: name for name, channel in reversed(self.channels.items())})
        script.learn({"mix": " and ".join(filter(None, [", ".join(others), last]))})
        for name, index in {"opening": 0, "middle": len(self.phases) // 2, "closing": -1}.items():
            script.learn({name: dict(zip(("name", "starts", "ends"), self.phases[index], strict=True))})
        script.call("media", found(rf"^Working media is {REFERENCE}", record.block("media")))
        script.call("target", self.case.goal.count)
        if record.block("decision"):
            script.learn({"reckoning": self.words["under_a_strategy"]})
            return
        for name, assumption in self.words["assumptions"].items():
            script.call(name, record.described_as(script.say(assumption["statement"])))
        script.learn({"reckoning": self.words[self._outlook()]})

    def head(self) -> dict[str, Any]:
        jobs = list(self.words["phases"].values())
        assumed = {"lead_cost": self._lead_cost(), "funnel": Decimal(self.case.kind["funnel"])}
        return {
            "assumptions": []
            if self.case.record.block("decision")
            else [*map(self._assumed, assumed.items())],
            "working_media": WORKING_MEDIA,
            "channels": [self._channel(name, channel) for name, channel in self.channels.items()],
            "phases": [
                {
                    "phase": name,
                    "dates": f"{a.day} {a:%B} to {b.day} {b:%B}",
                    "job": jobs[min(n, len(jobs) - 1)],
                }
                for n, (name, a, b) in enumerate(self.phases)
            ],
        }

    def _channel(self, name: str, channel: Channel) -> dict[str, Any]:
        like = channel if channel.weight else channels()["social"]
        share = round(100 * like.weight / sum(c.weight or like.weight for c in self.channels.values()))
        return {"channel": capitalised(name), "job": like.role, "formats": like.placement, "share": share}

    def _assumed(self, named: tuple[str, Decimal]) -> dict[str, Any]:
        name, value = named
        ends = {"value": value, "low": value / SPREAD, "high": value * SPREAD}
        written = self.case.said(self.words["assumptions"][name])
        return {"unit": self.case.record.currency, **written} | {k: ROUNDED.plus(v) for k, v in ends.items()}

    def _lead_cost(self) -> Decimal:
        """The usual cost, unless the objective shows that a result is a far bigger thing than usual."""
        record, kind, target = self.case.record, self.case.kind, self.case.goal.count
        budget = record.budget.value
        usual = channels()["search"].cost_per_lead * Decimal(kind["dearness"])
        affordable = budget * WORKING_MEDIA * kind["funnel"] / 100**2 / target.value if target else 0
        return Decimal(max(usual * price_level(record.currency, budget), affordable * Decimal("0.9")))

    def _outlook(self) -> str:
        script = self.case.script
        refs = [script.refs.get(name) for name in ("media", "lead_cost", "funnel", "target")]
        values = [self.case.record.figures[ref].value for ref in refs if ref]
        if len(values) < len(refs):
            return "no_target"
        media, lead_cost, funnel, target = values
        return "enough" if media / lead_cost * funnel / 100 >= target else "falls_short"
