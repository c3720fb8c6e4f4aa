"""The panel's own confidences and scores, and the scale that any rating is out of."""

from prose.scanner.grammar import counted_noun, is_content
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import words

CONFIDENCE = words("confidence conviction konfidenz confiance confianza")
SCORES = CONFIDENCE | words("score scores scored scoring severity likelihood")
# Somebody measured these, so they are figures.
MEASURED = lexicon("scores", "measured")
LINKS = lexicon("scores", "links")
OF_THE_PANEL = CONFIDENCE | lexicon("scores", "of the panel")
SCALES = (5, 10, 100)


def is_score(number: Reading) -> bool:
    if number.kind == "money" or number.top > 100:
        return False
    if number.after.key == "confidence" or (number.after.key == "scale" and number.high is not None):
        return True
    if _is_top_of_scale(number) or _is_scale(number) or _is_out_of_five(number):
        return True
    if number.first.comes_after(MEASURED, within=4):
        return False
    return _follows_score_word(number) or _is_mark(number)


def _is_top_of_scale(number: Reading) -> bool:
    link = number.before
    is_out_of = (link.key == "/" and link.previous.is_digits) or link.previous.phrase("out", "of") is link
    return is_out_of and number.is_plain and number.value in SCALES and not _counts_things(number)


def _is_scale(number: Reading) -> bool:
    """Either end of "scored from 1 to 5"."""
    low = number.first if number.value <= 1 else number.before.previous
    is_span = (
        low.text in ("0", "1")
        and low.next.key in ("to", "-", "–")
        and low.next.next.text in ("5", "10", "100")
    )
    return is_span and low.comes_after(SCORES | {"rate", "rated", "rank", "ranked", "scale"}, within=6)


def _is_out_of_five(number: Reading) -> bool:
    """A 4/5 that is four fifths of nothing."""
    is_fifths = number.last.text == "5" and number.last.previous.key == "/" and number.kind == "percent"
    return is_fifths and number.after.key != "of" and not number.noun


def _counts_things(number: Reading) -> bool:
    return number.noun is not None and number.noun.key != "stars"


def _follows_score_word(number: Reading) -> bool:
    word = next(
        (token for token in number.first.behind(5) if token.key not in LINKS and not token.is_digits), None
    )
    if word is None or word.key not in SCORES:
        return False
    # "Effort score" and "buyer confidence" name a measure, while "overall score" is the panel's.
    modifier = word.previous
    if word.key in ("score", "confidence") and is_content(modifier) and modifier.key not in OF_THE_PANEL:
        return False
    if word.key in CONFIDENCE:
        return True
    return number.last.key != "%" and (modifier.key != "we" or not number.noun)


def _is_mark(number: Reading) -> bool:
    """A lone 7/10 or 70/100, or the 6 of "scored the plan 6 out of 10"."""
    if number.after.phrase("out", "of"):
        return number.is_plain and number.first.comes_after(SCORES, within=4)
    slash, scale = number.after, number.after.next
    return (
        number.is_plain and slash.key == "/" and scale.text in ("5", "10", "100") and not counted_noun(scale)
    )
