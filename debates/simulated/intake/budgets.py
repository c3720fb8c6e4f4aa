"""Telling the budget from the other sums of money in a brief."""

import re

from briefs.intake import Amount
from debates.simulated.intake import layout
from debates.simulated.intake.cues import CLAUSE_END, SENTENCE_END, back_to, cue, up_to
from prose.scanner import Quantity, scan

HEDGES = re.compile(
    r"\W*(?:(?:about|around|roughly|approx\w*|up to|max\w*|only|i mean|say|and|net|it['’]s|it is)\W*)*",
    re.IGNORECASE,
)
SMALLEST_UNNAMED = 300  # below this, a sum that nothing calls a budget is a price
LONGEST_LABEL_WORDS = 3


def totals(text: str) -> list[Amount]:
    """Every amount that stands as the total: more than one if they compete."""
    money = [figure for figure in scan(text) if figure.kind == "money" and figure.value >= 1]
    cells = layout.cells(text)
    if tabled := [cell for cell in cells if cue("budget_word").search(cell.heading)]:
        if whole := [f for f in money if any(f.start in c.span and c.is_of_the_whole for c in tabled)]:
            return [Amount(quote=figure.text, amount=figure.text) for figure in whole]
        money = [f for f in money if not any(f.start in cell.span for cell in cells)]
    ours = [f for f in money if not _is_past(text, f, money) and not _is_something_else(text, f)]
    headed = [figure for figure in ours if _is_named_budget(text, figure)]
    large = [figure for figure in ours if figure.value >= SMALLEST_UNNAMED]
    budgets = headed or [figure for figure in large if _is_at_hand(text, figure)]
    corrections = [f for f in ours if budgets and f.start > budgets[0].start and _corrects(text, f)]
    whole = [figure for figure in headed if not cue("part_of_budget").search(_clause(text, figure))]
    alone = [figure for figure in large if _stands_alone(text, figure)]
    chosen = corrections[-1:] or whole or budgets or alone
    return [Amount(quote=_clause(text, figure), amount=figure.text) for figure in chosen]


def _clause(text: str, figure: Quantity) -> str:
    return (back_to(CLAUSE_END, text, figure.start) + figure.text).strip()


def _lead(text: str, figure: Quantity) -> str:
    """The words that lead up to the amount, be they a label elsewhere."""
    return layout.label_of(text, figure.start) or back_to(CLAUSE_END, text, figure.start)


def _last(name: str, words: str) -> int:
    return max((match.end() for match in cue(name).finditer(words)), default=-1)


def _is_past(text: str, figure: Quantity, money: list[Quantity]) -> bool:
    """Or a rival's. The words that count lie between this amount and the one before."""
    since = max((other.end for other in money if other.end <= figure.start), default=0)
    before = layout.label_of(text, figure.start) or back_to(SENTENCE_END, text[since:], figure.start - since)
    after = re.split(r"\b(?:and|but|up|down|vs|than)\b", up_to(CLAUSE_END, text, figure.end))[0]
    return _last("not_ours", before) > _last("ours_again", before) or bool(cue("not_ours").search(after))


def _is_something_else(text: str, figure: Quantity) -> bool:
    before = _lead(text, figure)
    if cue("after_other").match(text, figure.end):
        is_periodic = re.match(r" ?(?:/|per |a )(?:month|year|quarter)", text[figure.end :])
        return not (is_periodic and cue("budget_word").search(before))
    if cue("after_budget").match(text, figure.end) or cue("set_at").search(before):
        return False
    return _last("before_other", before) >= max(0, _last("before_budget", before))


def _is_named_budget(text: str, figure: Quantity) -> bool:
    lead = _lead(text, figure)
    is_ruled_on = cue("before_budget").search(lead) or HEDGES.fullmatch(lead)
    before = lead + back_to(SENTENCE_END, text, figure.start)
    return bool(
        (cue("budget_word").search(lead) or cue("granted").search(lead))
        or (is_ruled_on and cue("budget_word").search(before) and not cue("undecided").search(before))
        or cue("after_budget").match(text, figure.end)
    )


def _is_at_hand(text: str, figure: Quantity) -> bool:
    return bool(
        cue("before_budget").search(_lead(text, figure)) and cue("after_a_sum").match(text, figure.end)
    )


def _corrects(text: str, figure: Quantity) -> bool:
    return bool(cue("correction").search(back_to(SENTENCE_END, text, figure.start)))


def _stands_alone(text: str, figure: Quantity) -> bool:
    """As in "e-bikes in Porto, EUR 350k, …", or "Last year we spent £50k. This year it is £80k."."""
    label, colon, before = back_to(CLAUSE_END, text, figure.start).rpartition(":")
    if colon and len(label.split()) <= LONGEST_LABEL_WORDS and not cue("ours_again").search(label):
        return False
    is_opened = HEDGES.fullmatch(cue("ours_again").sub("", before))
    return bool(
        is_opened and re.match(r"\W*$|(?:to|for|over|and|net|max)\b", up_to(CLAUSE_END, text, figure.end))
    )
