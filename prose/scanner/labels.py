"""Numbers that the word before them makes a label: Phase 2, weeks 1-4, March 14, No. 1."""

from prose.scanner.amounts import read_amount
from prose.scanner.apposition import is_partitive
from prose.scanner.grammar import DETERMINERS, METRICS, counted_noun, is_plural
from prose.scanner.label_words import (
    ABBREVIATIONS,
    LOOSE_NUMBERING,
    NUMBERING,
    SHORT_MONTHS,
    VERBS,
    is_month,
    is_period,
)
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

# "Each week 40 people join" numbers no week.
EACH = lexicon("labels", "each")
SERIES_LINKS = lexicon("labels", "series links")
LIST_GOES_ON = words(", and or & und et y")
FIELDS = words("priority phase tier round version step week level")
LONGEST_SERIES = 12
LAST_DAY, LAST_WEEK = 366, 53
LAST_PART = 20  # few documents have more phases, flags or options
FIRST_FEW = 4  # "Segment 2 buyers" is a label even though a plural follows


def end_of_label(number: Reading, language: str) -> Token | None:
    """The last token of "week 3" or "weeks 2, 4 and 6", if `number` is the first of such a label."""
    word = _word_before(number)
    if not _is_numbered_by(word, number):
        return None
    for _ in range(LONGEST_SERIES):
        link = number.after
        start = link.next.next if link.phrase(",", "and") else link.next
        other = read_amount(start, language) if link.key in SERIES_LINKS else None
        if other is None or not _continues(word, number, other):
            break
        number = other
    return number.last


def _word_before(number: Reading) -> Token:
    mark = number.before
    is_stop = mark.key in (".", "°") and mark.previous.key in ABBREVIATIONS | SHORT_MONTHS
    is_field = mark.key == ":" and mark.previous.key in FIELDS and number.after.is_break
    return mark.previous if mark.joins or is_stop or is_field else mark


def _is_numbered_by(word: Token, number: Reading) -> bool:
    if word.key == "#":
        return number.first.glued
    if number.value >= 1000 or "," in number.first.text:
        return False
    if number.value < 0:
        return (
            word.key in ("day", "week") and number.step == 1 and word.previous.key not in EACH
        )  # a countdown
    if is_month(word):
        return number.is_plain and number.value <= 31 and not (word.previous.key == "in" and number.noun)
    if word.key in ABBREVIATIONS and number.before.key in (".", "°"):
        return number.value <= FIRST_FEW or not number.noun
    if word.previous.key in EACH and not word.is_capitalised and not is_period(word.previous.previous):
        return word.previous.key in ("a", "an") and number.value <= FIRST_FEW  # a phase 2 decision
    if is_period(word):
        return _numbers_period(word, number)
    if word.key in NUMBERING:
        is_noun = not word.is_capitalised and (word.previous.key in DETERMINERS or is_plural(word))
        return not number.noun or number.value <= (FIRST_FEW if is_noun else LAST_PART)
    return word.key in LOOSE_NUMBERING and _numbers_loosely(word, number)


def _numbers_period(word: Token, number: Reading) -> bool:
    if not number.is_plain or (word.previous.is_digits and is_plural(word)):
        return False  # "after 6 months 40 remain"
    return number.value <= (LAST_WEEK if number.noun and word.key != "day" else LAST_DAY)


def _numbers_loosely(word: Token, number: Reading) -> bool:
    noun = number.noun
    if not number.is_plain:  # Risk 1.2
        is_name = word.is_capitalised and word.key not in VERBS and word.key not in METRICS
        return is_name and number.value <= LAST_PART and number.after.key != "per"
    if word.is_capitalised and not word.opens_sentence:
        return number.value <= (LAST_PART if noun else 99)
    if noun is None:
        is_amount = is_partitive(number) or number.after.key in ("per", "more")
        is_amount = is_amount or (word.previous.key in DETERMINERS - {"that"} and word.key != "number")
        is_odd_one = number.value < 100 and number.value % 5 > 0 and word.key not in VERBS  # exit 27
        return (number.value <= LAST_PART or is_odd_one) and not is_amount
    if number.value == 1 or noun.next.key in ("the", "our", "its", "whether"):
        return number.value <= LAST_PART  # what looked like a plural is a verb
    is_name = word.is_capitalised and word.key not in VERBS and number.first.is_digits
    return is_name and number.value <= FIRST_FEW


def _continues(word: Token, number: Reading, other: Reading) -> bool:
    link = number.after
    if not other.is_bare or other.step != number.step or other.value > LAST_DAY:
        return False
    if link.joins:
        return True
    if other.value <= number.value and link.key != "of":
        return False
    if link.key == "," and link.next is other.first:
        return other.after.key in LIST_GOES_ON
    is_near = other.value <= number.value + LONGEST_SERIES
    if counted_noun(other.last):
        return is_near and is_plural(word) and link.is_word
    return is_near or is_plural(word) or is_month(word) or (is_period(word) and link.is_word)
