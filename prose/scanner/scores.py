"""The panel's own confidences and scores, and the scale that any rating is out of."""

from prose.scanner.grammar import counted_noun, is_content
from prose.scanner.reading import Reading
from prose.scanner.tokens import words

CONFIDENCE = words("confidence conviction konfidenz confiance confianza")
SCORES = CONFIDENCE | words("score scores scored scoring severity likelihood")
# Somebody measured these, so they are figures.
MEASURED = words(
    """nps promoter credit quality satisfaction csat review reviews trustpilot consumer business brand health
    rated rating rate customers guests app"""
)
LINKS = words(": = of is at was ( level a to from about rose fell rises falls drops dropped it")
OF_THE_PANEL = CONFIDENCE | words("overall final total panel priority risk fit impact weighted readiness")
SCALES = (5, 10, 100)


def is_score(number: Reading) -> bool:
    if number.kind == "money" or number.top > 100:
        return False
    if number.after.key in ("confidence", "confident", "scale") or number.before.previous.key == "scale":
        return number.after.key != "scale" or number.high is not None
    if _is_top_of_scale(number):
        return True
    if number.first.comes_after(MEASURED, within=4):
        return False
    return _follows_score_word(number) or _is_mark(number)


def _is_top_of_scale(number: Reading) -> bool:
    link = number.before
    is_out_of = (link.key == "/" and link.previous.is_digits) or link.previous.phrase("out", "of") is link
    return is_out_of and number.is_plain and number.value in SCALES and not _counts_things(number)


def _counts_things(number: Reading) -> bool:
    return number.noun is not None and number.noun.key != "stars"


def _follows_score_word(number: Reading) -> bool:
    word = next(
        (token for token in number.first.behind(5) if token.key not in LINKS and not token.is_digits), None
    )
    if word is None or word.key not in SCORES:
        return False
    if word.key in CONFIDENCE:
        return True
    # "Effort score" names a measure, while "overall score" is the panel's.
    is_named = word.key == "score" and is_content(word.previous) and word.previous.key not in OF_THE_PANEL
    return number.last.key != "%" and not is_named and (word.previous.key != "we" or not number.noun)


def _is_mark(number: Reading) -> bool:
    """A lone 7/10 or 70/100, or the 6 of "scored the plan 6 out of 10"."""
    if number.after.phrase("out", "of"):
        return number.is_plain and number.first.comes_after(SCORES, within=4)
    slash, scale = number.after, number.after.next
    return (
        number.is_plain and slash.key == "/" and scale.text in ("5", "10", "100") and not counted_noun(scale)
    )
