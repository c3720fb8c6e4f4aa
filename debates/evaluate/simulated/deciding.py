"""The chair's revision. It is costed with Obelus's own arithmetic, so what it says of the target is true."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from debates.evaluate.decision import Decision
from debates.evaluate.present import present_campaign
from debates.evaluate.revision import revise
from debates.evaluate.simulated.case import Case, Channel, prose
from debates.evaluate.simulated.reading import Found
from debates.simulated.script import capitalised
from debates.verdict.simulated import speaking
from debates.verdict.simulated.estimates import tidy
from debates.verdict.simulated.flight import flight_of
from prose.segments import Cite
from prose.units import PERCENT
from provenance.figures import Origin
from provenance.scribe import Scribe, Voice

UPLIFT = Decimal("1.12")  # what prompt follow-up is taken to do for the funnel
SPREAD = Decimal("1.3")  # an assumption's range is its value divided and multiplied by this
HIGHEST_RATE = Decimal(100)
TRIAL_SHARES = {1: 10, 2: 20}  # for each untried channel, by how many: more where one had all the money
CUT_ABOVE = Decimal(3)  # times the cheapest lead
FIRST_REVIEW = timedelta(weeks=4)


def decision(case: Case) -> Decision[str]:
    draft, words = _draft(case), prose("decision")["verdict"]
    scribe = Scribe(case.script.register.fork(), Voice(Origin.SYNTHESIS, "", "", "", ""))
    scribe.assume(draft.assumptions)
    revision = revise(draft, present_campaign(draft, scribe), Cite(figure=case.record.budget.ref), scribe)
    draft.meets_target = scribe.register.at_least(revision.outcome.results, revision.target)
    ending = words["meets" if draft.meets_target else "short"]
    draft.verdict = case.script.say(f"{case.script.first_of(words['course'])} {words['forecast']} {ending}")
    return draft


def _draft(case: Case) -> Decision[str]:
    script, words, flight = case.script, prose("decision"), flight_of(case.record)
    assumptions: list[dict[str, Any]] = []

    def assume(name: str, value: Decimal, unit: str) -> str:
        high = min(tidy(value * SPREAD), HIGHEST_RATE) if unit == PERCENT else tidy(value * SPREAD)
        numbers = {"unit": unit, "value": value, "low": tidy(value / SPREAD), "high": high}
        assumptions.append(script.say_fields(words["assumptions"][name]) | numbers)
        return f"N{len(assumptions)}"

    lines, shares, money = [], _shares(case.channels), case.record.currency
    for channel, share in zip(case.channels, shares, strict=True):
        now = channel.now or Found()
        script.learn({"channel": channel.name})
        measured = f"{now.spend.ref} / {now.leads.ref}" if now.spend and now.leads else ""
        lines.append(
            {
                "channel": capitalised(channel.name),
                "running": bool(channel.now),
                "spend_now": now.spend.ref if now.spend else "",
                "share_now": now.share.ref if now.share and not now.spend else "",
                "cost_per_lead": measured or assume("cost", channel.cost, money),
                "share": share,
                "change": script.say(words["changes"][_change(channel, share, case.channels)]),
            }
        )
    rate = assume("rate", min(tidy(case.rate * UPLIFT), HIGHEST_RATE), PERCENT)
    leads = sum(
        case.record.budget.value * s / 100 / c.cost for c, s in zip(case.channels, shares, strict=True)
    )
    counted = " - ".join(figure.ref for figure in (case.goal.count, case.goal.already) if figure)
    guessed = max(Decimal(1), tidy(leads * case.rate / 100).to_integral_value())
    step = {"rate_now": case.conversion.ref if case.conversion else "", "rate": rate}
    script.learn({"rate_id": rate})
    return Decision[str].model_validate(
        script.say_fields(words["choices"])
        | {
            "target": counted or assume("target", guessed, "results"),
            "in_force": [],
            "assumptions": assumptions,
            "lines": lines,
            "stages": [{"becomes": script.say("$results"), **step}],
            "meets_target": False,
            "kpis": speaking.kpis(case, words["kpis"], flight.starts + FIRST_REVIEW, flight.ends),
            "dissent": speaking.dissent(case),
            "confidence": case.pick("confidence", range(58, 70)),
        }
    )


def _shares(channels: list[Channel]) -> list[int]:
    """Towards the cheaper leads, in steps of five. The cheapest takes what rounding leaves."""
    tried = [channel for channel in channels if channel.now] or channels
    best = min(tried, key=lambda channel: channel.cost)
    # A channel that has had little money cannot be trusted to take it all.
    weights = {
        c.name: (best.cost / c.cost * _size(c, tried)) * (c.cost < best.cost * CUT_ABOVE) for c in tried
    }
    untried = len(channels) - len(tried)
    trial = TRIAL_SHARES.get(untried, 0)
    left = 100 - trial * untried
    shares = [
        int(weights[c.name] / sum(weights.values()) * left / 5) * 5 if c in tried else trial for c in channels
    ]
    shares[channels.index(best)] += 100 - sum(shares)
    return shares


def _size(channel: Channel, tried: list[Channel]) -> Decimal:
    sizes = {c.name: size.value for c in tried if c.now and (size := c.now.spend or c.now.share)}
    return sizes[channel.name] if len(sizes) == len(tried) else Decimal(1)


def _change(channel: Channel, share: int, channels: list[Channel]) -> str:
    if not channel.now:
        return "added"
    is_best = channel == min((c for c in channels if c.now), key=lambda c: c.cost)
    return "cut" if not share else "best" if is_best else "kept"
