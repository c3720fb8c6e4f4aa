"""Ages and age bands, which describe an audience and do not measure it."""

from prose.scanner.grammar import METRICS, PEOPLE, counted_noun, is_content
from prose.scanner.reading import Reading
from prose.scanner.tokens import words

AGE_WORDS = words(
    "age aged ages alter âge âgés edad edades età idade leeftijd wieku turn turns turning turned"
)
LINKS = words(
    "of between from under over above below around and or to : , - – + ( group groups band bands range bracket von zwischen de entre"
)
BAND_NOUNS = PEOPLE | words(
    "segment segments group groups band bands bracket cohort cohorts demographic demo age market crowd olds yo"
)
BAND_STARTS = frozenset((13, 16, 18, 20, 21, 25, 30, 35, 40, 45, 50, 55, 60, 65))
BAND_ENDS = frozenset((17, 24, 29, 34, 39, 44, 49, 54, 59, 64, 74))
THRESHOLDS = words("under over above below unter über")
OLDEST = 99


def is_age(number: Reading) -> bool:
    if not number.is_plain or number.top > OLDEST:
        return False
    after = number.after.next if number.after.key == "+" else number.after
    if _follows_age_word(number) and not (counted_noun(number.last) and number.before.key in (",", "and")):
        return True
    if after.key in ("and", "or") and after.next.key in ("over", "older", "under", "younger", "up", "above"):
        return number.value >= 12 and not after.next.next.is_digits
    if number.first.comes_after(METRICS - {"target", "reach", "plan", "base"}, within=3):
        return False
    noun = counted_noun(number.last)
    if number.high is not None:
        if number.value in BAND_STARTS and number.high in BAND_ENDS:
            return noun is None or noun.key in BAND_NOUNS or _follows_people(number)
        return number.value >= 13 and (
            _follows_people(number) and noun is None or after.key in BAND_NOUNS - PEOPLE
        )
    if number.after.key == "+":
        is_band = (
            _follows_people(number)
            or number.before.key == "the"
            and noun is None
            or after.key in BAND_NOUNS - PEOPLE
        )
        return number.value in BAND_STARTS | {70, 75} and (
            is_band or (not is_content(after) and number.value in (18, 21, 55, 65))
        )
    return _is_threshold(number) and (noun is None or number.before.joins)


def _follows_age_word(number: Reading) -> bool:
    for token in number.first.behind(8):
        if token.key in AGE_WORDS:
            return not token.key.startswith("turn") or (
                token.next is number.first and not counted_noun(number.last)
            )
        if token.key not in LINKS and not token.is_digits and token.key not in ("is", "was"):
            break
    return False


def _follows_people(number: Reading) -> bool:
    word = number.before
    return (word.previous if word.key in ("(", ",", ":", "between", "are", "mostly") else word).key in PEOPLE


def _is_threshold(number: Reading) -> bool:
    """ "Members under 35" and "the over-50 market"."""
    word = number.before.previous if number.before.joins else number.before
    if word.key not in THRESHOLDS or number.value < 5 or number.after.key in ("per", "a", "of"):
        return False
    if number.before.joins or word.previous.key in PEOPLE:
        return True
    is_said_of_someone = word.previous.key in ("is", "are", "were", "the", "mostly", "not")
    return is_said_of_someone and number.value >= 16 and not word.comes_after(METRICS, within=6)
