"""The seats' turns, and the audit of them."""

from decimal import Decimal

from debates.audit import Audit, RaisedFlag
from debates.seats import SEATS
from debates.simulated.prompt import found
from debates.strategy.simulated.case import Case, prose
from debates.strategy.simulated.economics import tidy
from prose.numerals import numeral

# By the phrase that makes each: the figure that is disputed, and the multiple of it that is offered instead.
DISPUTES = {
    "price_dispute": ("feed_cost", "1.15"),
    "funnel_dispute": ("funnel", "0.78"),
    "conversion_dispute": ("feed_conversion", "0.6"),
}
OFFERED_BY = {"media_planner": "planner_price", "performance": "cautious_funnel"}
USUAL_ROUNDS = 3


def turn(case: Case, number: int, seat: str) -> str:
    script, turns = case.script, prose("turns")
    rounds = int(found(rf"(?i)round {number} of (\d)", case.record.instructions) or USUAL_ROUNDS)
    words = turns[seat]["opening" if number == 1 else "closing" if number == rounds else "middle"]
    _prepare_disputes(case)
    others = [SEATS[other] for other in case.record.heard() if other != seat]
    feed = case.economics.lines[0]
    script.learn({"feed_weight": f"{round(case.economics.share(feed) * 20) * 5}%"})
    script.learn({"anyone": others[0] if others else "The working brief"})
    challenges = [*words["challenges"], turns["fallback"]["challenge"]]
    return (
        f"POSITION: {script.say(words['position'])}\n"
        f"ARGUMENT: {script.say(words['argument'])}\n"
        f"CHALLENGE: {script.first_of(challenges)}\n"
        f"CONFIDENCE: {words['confidence'] + case.pick(f'{seat} {number}', range(-4, 5))}"
    )


def _prepare_disputes(case: Case) -> None:
    for phrase, (name, multiple) in DISPUTES.items():
        figure = case.record.figures.get(case.script.refs.get(name, ""))
        if figure and not figure.ref.startswith("F"):  # a seat does not argue with what the agency knows
            offered = numeral(tidy(figure.value * Decimal(multiple)), figure.unit, "en")
            case.script.learn({phrase: f"{{not {figure.ref}|{offered}}}"})
    for dispute in case.record.disputes():
        if dispute.seat in OFFERED_BY:
            case.script.call(OFFERED_BY[dispute.seat], dispute.new)


def audit(case: Case) -> Audit:
    script, heard = case.script, list(case.record.heard())
    flags = [
        RaisedFlag(
            text=script.say(flag["text"]),
            entries=[ref for name in flag["entries"] if (ref := script.refs.get(name, "")).startswith("A")],
            missed_by=SEATS[next((seat for seat in flag["seats"] if seat in heard), heard[0])],
            severity=flag["severity"],
        )
        for flag in prose("decision")["flags"]
    ]
    return Audit(flags=flags)
