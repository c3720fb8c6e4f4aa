"""The seats' turns, with the values that they dispute."""

from decimal import Decimal

from debates.strategy.simulated.case import Case, prose
from debates.verdict.simulated import speaking
from debates.verdict.simulated.estimates import tidy
from prose.numerals import numeral

# By the phrase that makes each: the figure that is disputed, and the multiple of it that is offered instead.
DISPUTES = {
    "price_dispute": ("feed_cost", "1.15"),
    "funnel_dispute": ("funnel", "0.78"),
    "conversion_dispute": ("feed_conversion", "0.6"),
}
OFFERED_BY = {"media_planner": "planner_price", "performance": "cautious_funnel"}


def turn(case: Case, number: int, seat: str) -> str:
    _prepare_disputes(case)
    feed = case.economics.lines[0]
    case.script.learn({"feed_weight": f"{round(case.economics.share(feed) * 20) * 5}%"})
    return speaking.turn(case, prose("turns"), number, seat)


def _prepare_disputes(case: Case) -> None:
    for phrase, (name, multiple) in DISPUTES.items():
        figure = case.record.figures.get(case.script.refs.get(name, ""))
        if figure and not figure.ref.startswith("F"):  # a seat does not argue with what the agency knows
            offered = numeral(tidy(figure.value * Decimal(multiple)), figure.unit, "en")
            case.script.learn({phrase: f"{{not {figure.ref}|{offered}}}"})
    for dispute in case.record.disputes():
        if dispute.seat in OFFERED_BY:
            case.script.call(OFFERED_BY[dispute.seat], dispute.new)
