"""Telling the budget from the other sums of money in a brief."""

import re

from briefs.intake import Amount
from debates.simulated.intake.cues import CLAUSE_END, SENTENCE_END, back_to, cue, up_to
from prose.scanner import Quantity, scan

HEDGES = re.compile(
    r"\W*(?:(?:about|around|roughly|approx\w*|up to|max\w*|only|and|net|it['’]s|it is)\W*)*", re.IGNORECASE
)


def totals(text: str) -> list[Amount]:
    """Every amount that stands as the total: more than one if they compete."""
    money = [figure for figure in scan(text) if figure.kind == "money" and figure.value >= 1]
    ours = [figure for figure in money if not _is_something_else(text, figure)]
    budgets = [figure for figure in ours if _is_called_budget(text, figure)]
    corrections = [f for f in ours if budgets and f.start > budgets[0].start and _corrects(text, f)]
    headed = [figure for figure in budgets if _is_named_budget(text, figure)]
    whole = [figure for figure in headed if not cue("part_of_budget").search(_clause(text, figure))]
    alone = [figure for figure in ours if _stands_alone(text, figure)]
    chosen = corrections[-1:] or whole or headed or budgets or alone
    return [Amount(quote=_clause(text, figure), amount=figure.text) for figure in chosen]


def _clause(text: str, figure: Quantity) -> str:
    return (back_to(CLAUSE_END, text, figure.start) + figure.text).strip()


def _last(name: str, words: str) -> int:
    return max((match.end() for match in cue(name).finditer(words)), default=-1)


def _is_something_else(text: str, figure: Quantity) -> bool:
    before = back_to(CLAUSE_END, text, figure.start)
    if "\t" in before and (heading := _column_heading(text, figure)):
        return not (cue("budget_word").search(heading) and before.lower().startswith("total"))
    if cue("not_ours").search(before + up_to(CLAUSE_END, text, figure.end)):
        return True
    if cue("after_budget").match(text, figure.end):
        return False
    if cue("after_other").match(text, figure.end):
        return True
    return _last("before_other", before) >= max(0, _last("before_budget", before)) and not re.search(
        r"budget\w* (?:\w+ ){0,3}(?:at|over) $", before, re.IGNORECASE
    )


def _is_named_budget(text: str, figure: Quantity) -> bool:
    before = back_to(SENTENCE_END, text, figure.start) + _column_heading(text, figure)
    return bool(cue("budget_word").search(before) or cue("after_budget").match(text, figure.end))


def _is_called_budget(text: str, figure: Quantity) -> bool:
    before = back_to(CLAUSE_END, text, figure.start) + _column_heading(text, figure)
    return bool(cue("before_budget").search(before) or cue("after_budget").match(text, figure.end))


def _corrects(text: str, figure: Quantity) -> bool:
    return bool(cue("correction").search(back_to(SENTENCE_END, text, figure.start)))


def _stands_alone(text: str, figure: Quantity) -> bool:
    """As in "e-bikes in Porto, EUR 350k, …", or "Last year we spent £50k. This year it is £80k."."""
    before = re.sub(r"(?i)this (?:year|time)|^.*:", "", back_to(CLAUSE_END, text, figure.start))
    after = up_to(CLAUSE_END, text, figure.end)
    is_opened = HEDGES.fullmatch(before) or re.search(r"\bon $", before)
    return bool(is_opened and re.match(r"$|(?:to|for|over|and|net|max)\b", after))


def _column_heading(text: str, figure: Quantity) -> str:
    """In a table pasted from a spreadsheet."""
    *above, row = text[: figure.start].split("\n")
    column = row.count("\t")
    headings = next((line.split("\t") for line in above if line.count("\t") > 1), [])
    return headings[column] if 0 < column < len(headings) else ""
