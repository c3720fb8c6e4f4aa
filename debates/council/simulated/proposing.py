"""A proposal whose rates are sized to the brief's budget and target."""

import re
from datetime import timedelta
from decimal import Decimal
from zlib import crc32

from debates.council.costing import LEARNING_EVENTS
from debates.council.pitch import Pitch
from debates.council.simulated.case import Case, words
from debates.verdict.simulated.estimates import price_level, tidy

LUCK = ("0.86", "0.93", "0.9", "1.12")  # expected cost against affordable cost: some plans fall short
USUAL_CPA = 40  # at a price level of one
WORTH = Decimal("2.2")  # of a conversion, against its cost in media
SLACK = Decimal("1.35")  # between the forecast and the kill criteria
MEDIA_SHARE = Decimal("0.85")


def pitch(case: Case, seat: str) -> Pitch[str]:
    record, script, prose = case.record, case.script(), words("proposals")
    play, budget, target = prose[seat], record.budget.value, case.goal.count
    luck = Decimal(LUCK[crc32(record.brief.encode()) % len(LUCK)])
    cpa = luck * (
        budget * MEDIA_SHARE / target.value if target else USUAL_CPA * price_level(record.currency, budget)
    )
    assumptions: list[dict[str, object]] = []

    def assume(kind: str, value: Decimal, unit: str) -> str:
        ends = {"low": tidy(value * Decimal("0.6")), "high": tidy(value * Decimal("1.6"))}
        assumptions.append(
            {**script.say_fields(prose["assumptions"][kind]), "value": value, "unit": unit, **ends}
        )
        return f"N{len(assumptions)}"

    placements, conversions, spent = [], Decimal(0), Decimal(play["production_share"])
    for line in play["lines"]:
        amount, dearness = budget * line["share"] / 100, line["dearness"]
        weekly = amount / (cpa * dearness) / play["weeks"] / max(line["ad_sets"], 1)
        # The deepest event that is frequent enough to learn from.
        event = next(
            (e for e in prose["events"] if weekly * 100 / e["rate"] > LEARNING_EVENTS * SLACK),
            prose["events"][-1],
        )
        price, rate = tidy(cpa * dearness * event["rate"] / 100), Decimal(event["rate"])
        script.learn({"channel": line["channel"], "events": event["name"].lower()})
        ids = {
            "cost_per_event": assume("price", price, record.currency),
            "conversion_rate": assume("rate", rate, "%"),
        }
        placements.append({**line, **ids, "event": event["name"], "cap": 0})
        conversions, spent = conversions + amount / price * rate / 100, spent + line["share"]

    worth, full_cpa = tidy(cpa * WORTH), budget * spent / 100 / conversions
    revenue = assume("worth", worth, record.currency)
    starts = record.today + timedelta(weeks=play["weeks_to_build"], days=-record.today.weekday())
    tempting = (c for c in prose["claims"] if seat in c["tempts"])
    claim: dict[str, object] = next((c for c in tempting if re.search(c["asked_for_by"], record.brief)), {})
    return Pitch[str].model_validate(
        script.say_fields(play | claim)
        | {
            "assumptions": assumptions,
            "placements": placements,
            "revenue_per_conversion": revenue,
            "target": target.ref if target and not case.goal.already else "",
            "starts": starts,
            "kill_on": starts + timedelta(weeks=play["weeks"] // 2),
            "cpa_ceiling": tidy(full_cpa * SLACK),
            "mer_floor": tidy(worth / full_cpa / SLACK),
            "worry": script.say_fields(play["worry"]),
            "to_do": script.say_all(play["to_do"]),
            "to_confirm": [script.say_fields(play["to_confirm"])],
        }
    )
