"""The chair's decision. It is costed with Obelus's own arithmetic, so what it says of the target is true."""

from datetime import date
from decimal import Decimal
from typing import Any

from debates.simulated.script import capitalised
from debates.strategy.decision import Decision
from debates.strategy.plan import make_plan
from debates.strategy.rates import Rates
from debates.strategy.simulated.assuming import Assumptions
from debates.strategy.simulated.case import Case, prose
from debates.strategy.simulated.channels import Channel
from debates.strategy.simulated.economics import COSTS
from debates.verdict.simulated import speaking
from debates.verdict.simulated.estimates import tidy
from debates.verdict.simulated.flight import flight_of
from prose.segments import Cite
from provenance.figures import Origin
from provenance.scribe import Scribe, Voice

KILL_MARGIN = Decimal("1.4")  # over the expected cost per lead: outside ordinary noise, inside real trouble
CONFIDENCE = {True: range(62, 72), False: range(52, 60)}  # by whether the plan meets its target


def decision(case: Case) -> Decision[str]:
    script, words = case.script, prose("decision")
    draft = _draft(case)
    scribe = Scribe(script.register.fork(), Voice(Origin.SYNTHESIS, "", "", "", ""))
    plan = make_plan(draft, Cite(figure=case.record.budget.ref), scribe, _costed(case))

    def value(cite: Cite) -> Decimal:
        return scribe.register.value(cite.figure) or Decimal(0)

    for line, planned in zip(draft.lines, plan.lines, strict=True):
        line.kill_above = tidy((value(planned.forecast.cost_per_lead) or line.kill_above) * KILL_MARGIN)
    draft.meets_target = value(plan.results) >= value(plan.funnel.target)
    verdict = ("course", "forecast", "meets" if draft.meets_target else "short")
    draft.verdict = script.say(" ".join(words["verdict"][key] for key in verdict))
    draft.confidence = case.pick("confidence", CONFIDENCE[draft.meets_target])
    return draft


def _draft(case: Case) -> Decision[str]:
    """All but what depends on the arithmetic."""
    script, record, words, assumptions = case.script, case.record, prose("decision"), Assumptions(case)
    phases = flight_of(record).phases()
    lines = [
        _line(case, channel, _rates(case, channel, assumptions), phases) for channel in case.economics.lines
    ]
    lines[0]["share"] += 100 - sum(line["share"] for line in lines)
    script.learn({"funnel_id": script.refs.get("funnel", "")})
    return Decision[str].model_validate(
        {
            "proposition": script.say("$Proposition"),
            "segments": [script.say_fields(segment) for segment in words["segments"]],
            "territories": [script.say_fields(territory) for territory in words["territories"]],
            "in_force": list(_adopted(case).values()),
            "assumptions": assumptions.made,
            "target": script.refs.get("target", ""),
            "funnel": [script.refs["funnel"]] if "funnel" in script.refs else [],
            "universe": script.refs.get("market_size", ""),
            "costs": [
                {"kind": kind, "percent_of_budget": n, "fixed_amount": ""} for kind, n in COSTS.items()
            ],
            "phases": [
                script.say_fields(phase) | {"starts": starts, "ends": ends}
                for phase, (starts, ends) in zip(words["phases"], phases, strict=True)
            ],
            "lines": lines,
            "not_buying": script.say_all(words["not_buying"]),
            "refusals": script.say_all(words["refusals"]),
            "kpis": speaking.kpis(case, words["kpis"], phases[0][1], phases[-1][1]),
            "checks": [],
            "dissent": speaking.dissent(case),
            "meets_target": False,
            "title": script.say("$Title"),
            "verdict": "To follow.",
            "confidence": 0,
        }
    )


def _adopted(case: Case) -> dict[str, str]:
    return {d.old: d.new for d in case.record.disputes() if d.seat == "media_planner"}


def _costed(case: Case) -> dict[str, Rates]:
    """With the adopted values in force."""
    adopted, blank = _adopted(case), dict.fromkeys(Rates.model_fields, "")
    return {
        case.costed_as(channel): Rates.model_validate(
            blank | {field: adopted.get(ref, ref) for field, ref in ids.items()}
        )
        for channel in case.economics.lines
        if (ids := case.costed(channel))
    }


def _rates(case: Case, channel: Channel, assumptions: Assumptions) -> Rates | str:
    """Spelled out only if its part of the working brief failed."""
    return case.costed_as(channel) or assumptions.rates(channel)


def _line(
    case: Case, channel: Channel, rates: Rates | str, phases: list[tuple[date, date]]
) -> dict[str, Any]:
    (_, proved), (starts, ends), _ = phases
    words = channel.model_dump(include={"placement", "role", "audience", "terms", "split_by_phase"})
    first, second, *_ = case.economics.lines
    return case.script.say_fields(words) | {
        "channel": capitalised(channel.name),
        "share": round(case.economics.share(channel) * 100),
        "rates": rates,
        "kill_above": case.record.budget.value,  # stands if the line is too small to bring a lead
        "kill_on": proved if channel.split_by_phase[0] else starts + (ends - starts) / 2,
        "then_move_to": capitalised((second if channel == first else first).name),
    }
