"""Finding the product, the audience and the objective in running text."""

import re

from debates.simulated.intake import places
from debates.simulated.intake.cues import CLAUSE_END, SENTENCE_END, TERSE_WORDS, back_to, cue, up_to
from prose.scanner import scan

PLAINEST_FIRST = ("named", "called", "launched", "sold", "planned_for", "we_are", "to_sell", "explained")
LAST_RESORTS = ("ours", "for")  # "our farm" may be where the product is sold
WORDS_BEFORE_A_GOAL = 5  # "grow our paying members to 2,000"
SMALLEST_UNNAMED_GOAL = 20  # "we need 3 by Friday" is about deliverables


def product(text: str) -> str:
    return _cued_product(text, PLAINEST_FIRST)


def likely_product(text: str) -> str:
    return _opening_words(text) or _cued_product(text, LAST_RESORTS)


def _cued_product(text: str, cues: tuple[str, ...]) -> str:
    for name in cues:
        for match in cue(f"product_{name}").finditer(text):
            if _is_product(match["quote"].strip()):
                start = match.start("name" if match.groupdict().get("name") else "quote")
                return text[start : match.end("quote")].strip()
    return ""


def _opening_words(text: str) -> str:
    """A terse brief tends to name its product before anything else but a place, a sum or a goal."""
    if len(text.split()) > TERSE_WORDS:
        return ""
    for clause in CLAUSE_END.split(cue("no_prose").sub("", text)):
        phrase = cue("noun_phrase").match(clause.strip(" -*•>"))
        if phrase and not cue("no_opening").match(phrase[0]) and not cue("undecided").search(clause):
            words = phrase[0].strip()
            is_name_alone = cue("places").fullmatch(words) and not text.startswith(f"{words} in ")
            is_goal = lone_goal(clause if words[0].isdigit() else words)
            is_about_money = cue("before_other").fullmatch(words) or cue("before_budget").fullmatch(words)
            if _is_product(words) and not (is_name_alone or is_goal or is_about_money):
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


def campaign(text: str) -> str:
    return _sentence_with("campaign", text)


def any_venture(text: str) -> str:
    return _sentence_with("venture", text)


def _sentence_with(name: str, text: str) -> str:
    if not (match := cue(name).search(text)):
        return ""
    return (back_to(SENTENCE_END, text, match.start()) + up_to(SENTENCE_END, text, match.start())).strip()


def objective(text: str) -> str:
    """A wish with a figure in it, or failing that one for something to change."""
    wishes = _wishes("wish", text)
    purposes = _wishes("purpose", text)
    counted = [wish for wish in wishes + purposes if _has_target(wish)]
    changes = [wish for wish in wishes if cue("goal_verb").match(wish)]
    named = [w for w in changes + purposes if cue("goal_noun").search(w)]
    bare = [wish for wish in wishes if cue("bare_goal").match(wish)]
    return next(iter(counted + named + changes + bare), "")


def _wishes(name: str, text: str) -> list[str]:
    wishes = (
        _goal_from(text, wish.end())
        for wish in cue(name).finditer(text)
        if not re.search(
            r"(?:\bnot|n['’]t|\bno|whether)\s(?:\w+\s)?$", back_to(CLAUSE_END, text, wish.start())
        )
    )
    return [wish for wish in wishes if not cue("no_goal").search(wish) and not cue("undecided").search(wish)]


def lone_goal(text: str) -> str:
    """With no word of wishing: "2,000 orders by June", "Drive first orders"."""
    is_terse = len(text.split()) <= TERSE_WORDS
    for figure in scan(text):
        before, goal = back_to(CLAUSE_END, text, figure.start), _goal_from(text, figure.start)
        opens = not re.search(r"\w", before.rpartition(":")[2])
        is_due = opens and figure.value >= SMALLEST_UNNAMED_GOAL and cue("deadline").search(goal)
        is_result = figure.kind == "count" and (is_due or cue("goal_noun").search(goal))
        if (
            is_result
            and (is_terse or cue("deadline").search(goal))
            and not cue("already").search(before + goal)
        ):
            return goal
    for clause in (_goal_from(clause.strip(" -*•>"), 0) for clause in CLAUSE_END.split(text)):
        is_order = cue("goal_verb").match(clause) and (cue("goal_noun").search(clause) or _has_target(clause))
        if (is_order or cue("to_change").search(clause)) and not cue("no_goal").search(clause):
            return clause
    return ""


def _goal_from(text: str, start: int) -> str:
    clause = up_to(CLAUSE_END, text, start)
    end = cue("goal_end").search(clause)
    is_money = end and (
        "budget" in end[0].lower() or any(q.kind == "money" for q in scan(clause[end.start() :]))
    )
    return clause[: end.start()] if end and is_money else clause


def _has_target(wish: str) -> bool:
    """Thousands written the continental way, "1.500" or "2 000", are large whatever they scan as."""
    return any(
        cue("goal_noun").search(wish)
        or (
            figure.kind == "count"
            and (figure.value >= SMALLEST_UNNAMED_GOAL or re.search(r"\d[. ]\d{3}", wish))
        )
        or (figure.kind != "count" and cue("goal_verb").match(wish))
        for figure in scan(wish)
        if len(wish[: figure.start].split()) <= WORDS_BEFORE_A_GOAL
    )
