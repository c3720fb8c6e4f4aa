"""Finding the product, the audience and the objective in running text."""

import re

from debates.simulated.intake import places
from debates.simulated.intake.cues import CLAUSE_END, back_to, cue, up_to
from prose.scanner import Quantity, scan

PLAINEST_FIRST = ("named", "called", "launched", "sold", "planned_for", "we_are", "ours", "for")
TERSE_WORDS = 45  # up to here a brief is a list of points, and a phrase can be known by its place in it
WORDS_BEFORE_A_GOAL = 5  # "grow our paying members to 2,000"
SMALLEST_UNNAMED_GOAL = 20  # "we need 3 by Friday" is about deliverables


def product(text: str) -> str:
    for name in PLAINEST_FIRST:
        for match in cue(f"product_{name}").finditer(text):
            if _is_product(match["quote"].strip()):
                start = match.start("name" if match.groupdict().get("name") else "quote")
                return text[start : match.end("quote")].strip()
    return ""


def opening_words(text: str) -> str:
    """A terse brief tends to name its product before anything else but a place, a sum or a goal."""
    if len(text.split()) > TERSE_WORDS:
        return ""
    for clause in re.split(rf"{CLAUSE_END.pattern}|:", text):
        if (phrase := cue("noun_phrase").match(clause.strip())) and not cue("no_opening").match(phrase[0]):
            words = phrase[0].strip()
            is_name_alone = len(words.split()) == 1 and not words.islower()
            if _is_product(words) and not is_name_alone and not lone_goal(words):
                return words
    return ""


def _is_product(phrase: str) -> bool:
    return not (
        not re.search(r"[^\W\d]{3}", phrase)
        or cue("no_product").match(phrase)
        or cue("code_name").match(phrase)
        or cue("undecided").search(phrase)
        or places.is_place(re.sub(r"\s(?:only|market)$", "", phrase))
        or any(figure.kind != "count" for figure in scan(phrase))
    )


def audience(text: str) -> str:
    quotes = (match["quote"].strip() for match in cue("audience").finditer(text))
    return next((quote for quote in quotes if not quote[0].isdigit()), "")


def objective(text: str) -> str:
    """A wish with a figure in it, or failing that one that names something to grow."""
    wishes = [
        _goal_from(text, wish.end())
        for name in ("wish", "purpose")
        for wish in cue(name).finditer(text)
        if not re.search(
            r"(?:\bnot|n['’]t|\bno|whether)\s(?:\w+\s)?$", back_to(CLAUSE_END, text, wish.start())
        )
    ]
    wishes = [wish for wish in wishes if not cue("no_goal").search(wish)]
    counted = (wish for wish in wishes if any(_is_goal(wish, figure) for figure in scan(wish)))
    uncounted = (wish for wish in wishes if cue("goal_verb").match(wish) and cue("goal_noun").search(wish))
    return next(counted, "") or next(uncounted, "")


def lone_goal(text: str) -> str:
    """With no word of wishing: "2,000 orders by June"."""
    is_terse = len(text.split()) <= TERSE_WORDS
    for figure in scan(text):
        before, goal = back_to(CLAUSE_END, text, figure.start), _goal_from(text, figure.start)
        is_due = not before.strip() and figure.value >= SMALLEST_UNNAMED_GOAL and cue("deadline").search(goal)
        is_result = figure.kind == "count" and (is_due or cue("goal_noun").search(goal))
        if (
            is_result
            and (is_terse or cue("deadline").search(goal))
            and not cue("already").search(before + goal)
        ):
            return goal
    clauses = (clause.strip() for clause in CLAUSE_END.split(text) if is_terse)
    return next((c for c in clauses if cue("goal_verb").match(c) and cue("goal_noun").search(c)), "")


def _goal_from(text: str, start: int) -> str:
    clause = up_to(CLAUSE_END, text, start)
    end = cue("goal_end").search(clause)
    is_money = end and (
        "budget" in end[0].lower() or any(q.kind == "money" for q in scan(clause[end.start() :]))
    )
    return clause[: end.start()] if end and is_money else clause


def _is_goal(wish: str, figure: Quantity) -> bool:
    if len(wish[: figure.start].split()) > WORDS_BEFORE_A_GOAL:
        return False
    if cue("goal_noun").search(wish):
        return True
    if figure.kind == "count":
        return figure.value >= SMALLEST_UNNAMED_GOAL
    return bool(cue("goal_verb").match(wish))
