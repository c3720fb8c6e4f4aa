"""The points of a brief that a person can settle."""

from collections.abc import Mapping
from typing import Any

from accounts.errors import Refused
from prose.scanner import Quantity, scan

QUESTIONS = {
    "market": "Where will the campaign run?",
    "product": "What is being sold?",
    "audience": "Who is it for?",
    "objective": "What must the campaign achieve?",
    "campaign": "What is the campaign or idea on the table?",
    "budget": "What is the total budget, with its currency?",
    "dates": "When does it start and end, and what are the deadlines?",
    "benchmarks": "What have past campaigns achieved, and at what cost?",
}
CLARIFICATION = "clarification"  # what a run asks for when no single point is in doubt
CLARIFIED = "\nClarification, which overrides the above:\n"
LONGEST_SETTLEMENT = 2_000
LARGEST_BUDGET = 10**14  # the world's advertising, in a weak currency


def points_in(given: Mapping[str, Any]) -> dict[str, str]:
    """Those among all that a door was given."""
    return {point: given[point] for point in QUESTIONS if given.get(point) is not None}


def is_a_budget(amount: Quantity) -> bool:
    return 1 <= amount.value < LARGEST_BUDGET


def budget_in(text: str) -> Quantity:
    """The one amount of money in a person's answer."""
    amounts = [quantity for quantity in scan(text) if quantity.kind == "money"]
    if len(amounts) == 1 and amounts[0].high is None and is_a_budget(amounts[0]):
        return amounts[0]
    if amounts:
        fault = "is not one plausible amount above zero"
    else:
        fault = "names no currency" if scan(text) else "names no amount"
    raise Refused(f'The budget "{text}" {fault}. Write it like "GBP 185,000".')
