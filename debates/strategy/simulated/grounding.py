"""The working brief: its frame, and then its parts."""

from decimal import Decimal

from debates.simulated.script import capitalised
from debates.strategy.grounding import FrameReply, PartReply
from debates.strategy.simulated.assuming import Assumptions
from debates.strategy.simulated.case import Case, prose
from debates.strategy.simulated.channels import channel_named
from debates.verdict.simulated.estimates import tidy
from prose.units import PERCENT

SEGMENT_SHARES = {"core_size": "0.11", "next_size": "0.19", "late_size": "0.32"}  # of the market
TOPIC_RATES = {"category": ("return_visits", (40, 45, 55)), "rivals": ("stay_put", (55, 60, 65))}


def frame(case: Case) -> FrameReply:
    script, economics, assumptions = case.script, case.economics, Assumptions(case)
    target, source = _target(case, assumptions)
    funnel = assumptions.assume("funnel", economics.funnel, PERCENT)
    assumptions.assume("market_size", economics.market_size, "people")
    sentences = [prose("grounding")["frame"][key] for key in ("problem", source, "untested")]
    return FrameReply(
        summary=script.say(" ".join(sentences)),
        results=script.say("$results"),
        leads=script.say("$leads"),
        assumptions=assumptions.made,
        target=target,
        funnel=[funnel],
        channels=[capitalised(channel.name) for channel in (*economics.lines, case.spare)],
    )


def _target(case: Case, assumptions: Assumptions) -> tuple[str, str]:
    """Its id or formula, and which sentence of the summary explains it."""
    goal, count = case.goal, case.economics.target
    if goal.count and goal.already:
        case.script.call("count", goal.count)
        case.script.call("already", goal.already)
        return f"{goal.count.ref} - {goal.already.ref}", "from_a_start"
    if goal.count:
        case.script.call("target", goal.count)
        return goal.count.ref, "stated"
    if goal.money:
        worth = assumptions.assume("worth", tidy(goal.money.value / count), goal.money.unit)
        return f"round({goal.money.ref} / {worth})", "from_money"
    return assumptions.assume("target", count, case.script.say("$results")), "assumed"


def topic(case: Case, name: str) -> PartReply:
    assumptions = Assumptions(case)
    if name in TOPIC_RATES:
        rate, values = TOPIC_RATES[name]
        assumptions.assume(rate, Decimal(case.pick(rate, values)), PERCENT)
    else:
        for segment, share in SEGMENT_SHARES.items():
            assumptions.assume(segment, tidy(case.economics.market_size * Decimal(share)), "people")
    points = case.script.say_all(prose("grounding")[name]["points"])
    return PartReply(assumptions=assumptions.made, rates=None, points=points)


def channel(case: Case) -> PartReply:
    assumptions, asked = Assumptions(case), channel_named(case.record.block("channel"))
    rates = assumptions.rates(asked)
    return PartReply(assumptions=assumptions.made, rates=rates, points=case.script.say_all(asked.points))
