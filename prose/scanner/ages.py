"""Ages and age bands, which describe an audience and do not measure it."""

from prose.scanner.grammar import METRICS, PEOPLE, is_content
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import words

AGE_WORDS = lexicon("ages", "age words")
LINKS = lexicon("ages", "links")
BANDS = lexicon("ages", "bands")
BAND_STARTS = frozenset((13, 16, 18, 20, 21, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75))
BAND_ENDS = frozenset((17, 24, 29, 34, 39, 44, 49, 54, 59, 64, 74))
ADULT_AGES = (18, 21, 55, 65)  # with a plus and no noun, these are ages without any other clue
THRESHOLDS = words("under over above below unter über")
AND_BEYOND = words("over older under younger up above")
MEASURED = METRICS - {"target", "reach", "plan", "base"}  # those four may take an audience
OLDEST = 99


def is_age(number: Reading) -> bool:
    if not number.is_plain or number.top > OLDEST:
        return False
    after = number.after
    if _follows_age_word(number):
        return True
    if number.first.comes_after(MEASURED, within=3):
        return False
    if after.key in ("and", "or") and after.next.key in AND_BEYOND:
        return number.value >= 12 and not after.next.next.is_digits
    if number.high is not None:
        return _is_band(number)
    return _is_open_band(number) if after.key == "+" else _is_threshold(number)


def _follows_age_word(number: Reading) -> bool:
    if number.before.key in ("turn", "turns", "turning", "turned"):
        return not is_content(number.after) and number.after.key != "of"
    if number.noun and number.before.key in (",", "and", ":"):
        return False
    for token in number.first.behind(8):
        if token.key not in LINKS and not token.is_digits:
            return token.key in AGE_WORDS
    return False


def _follows_people(number: Reading) -> bool:
    word = number.before
    if word.key == "of":  # "a woman of 45 to 60", but not "an audience of 45 to 60"
        return word.previous.key in ("woman", "women", "man", "men", "adults", "children")
    return (word.previous if word.key in ("(", ",", "between", "are", "mostly") else word).key in PEOPLE


def _is_band(number: Reading) -> bool:
    if number.value in BAND_STARTS and number.high in BAND_ENDS:
        noun = number.noun
        return noun is None or noun.key in PEOPLE or number.after.key in BANDS or _follows_people(number)
    is_of_people = _follows_people(number) and number.after.key not in ("per", "a")
    return number.value >= 13 and (number.after.key in BANDS or (is_of_people and not number.noun))


def _is_open_band(number: Reading) -> bool:
    word = number.after.next
    if number.value not in BAND_STARTS:
        return False
    if _follows_people(number) or word.key in BANDS or word.key == "audience":
        return True
    return not is_content(word) and (number.value in ADULT_AGES or number.before.key in ("the", "is", "are"))


def _is_threshold(number: Reading) -> bool:
    """As in "members under 35" and "the over-50 market"."""
    word = number.before.previous if number.before.joins else number.before
    if word.key not in THRESHOLDS or number.value < 5 or number.after.key in ("per", "a", "of"):
        return False
    if number.before.joins or (word.previous.key in PEOPLE and number.noun is not number.after):
        return True
    is_said_of_someone = word.previous.key in ("is", "are", "were", "the", "mostly", "not")
    return is_said_of_someone and number.value >= 16 and not number.noun and not word.comes_after(METRICS, 6)
