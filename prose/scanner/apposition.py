"""Numbers that their place in the sentence makes a name: "on platform 9", "Scope 3 rules", "a 502 error".

A quantity counts a plural, leads to a measure or a rate, or follows a verb, a preposition or a metric.
A name does none of these: it leans on a singular noun, before it or after.
"""

from prose.scanner.dates import SEASONS, WEEKDAYS
from prose.scanner.grammar import (
    COUNTED_SINGULARS,
    DETERMINERS,
    HEDGES,
    MEASURES,
    PREPOSITIONS,
    VERBS_IN_S,
    counted_noun,
    is_content,
    is_english,
    is_metric,
    is_plural,
)
from prose.scanner.label_words import is_month, is_period
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

# Verbs and adverbs that take an amount, and have no ending to show that they are not nouns.
VERBS = lexicon("apposition", "verbs")
ADVERBS = lexicon("apposition", "adverbs")
GIVING = lexicon("apposition", "giving")
REFERRING = PREPOSITIONS | words("see use like prefer prefers compare choose chose approve approved")
COMPARISONS = lexicon("apposition", "comparisons")
AFTER_AN_AMOUNT = MEASURES | COUNTED_SINGULARS | COMPARISONS | words("a an every this / + = ×")
ARTICLES = words("a an the our your its their")
FINITE = words("is are was has will can should must may") | (VERBS_IN_S - words("its this as plus versus vs"))
TALLY_LINKS = words(", ; / and vs versus")
EDITIONS = words("pro max plus ultra mini")
LAST_IN_SERIES = 20  # a common noun numbers few things; past this, "attendance 340" is likelier
FIRST_FEW = 9  # where nothing else speaks for a name


def is_apposed(number: Reading) -> bool:
    if not number.is_bare or number.first is not number.last or "," in number.first.text or number.value < 0:
        return False
    if _is_inside_name(number):
        return True
    return not _measures(number) and (_follows_its_noun(number) or _modifies_singular(number))


def is_partitive(number: Reading) -> bool:
    """As in "3 of the stores" and "3 of them", but not "lot 3 of the framework"."""
    lead = number.after
    if lead.key != "of":
        return False
    lead = lead.next if lead.next.key in DETERMINERS - {"these", "those"} else lead
    noun = counted_noun(lead)
    return not is_content(lead.next) or (noun is not None and (noun is lead.next or not _is_verb(noun)))


def _is_inside_name(number: Reading) -> bool:
    """No count can stand here, though a plural follows: "the Boeing 787 cabins", "Pixel 9 Pro cases"."""
    word, after = number.before, number.after
    if word.text == word.key or not number.first.is_digits or after.joins or is_metric(after):
        return False
    is_edition = after.text.istitle() and after.key in EDITIONS
    is_course = number.first.text == "101" and not number.noun
    if (is_edition or is_course) and is_content(word) and not (word.opens_sentence or is_metric(word)):
        return True
    if not _may_be_noun(word) and not (word.key in EDITIONS and word.previous.is_capitalised):
        return False
    article = _before_name(word)
    if article.key not in ARTICLES:
        is_serial = _is_unrounded(number) and number.value > 10_000  # a count would be grouped
        return word.text.isupper() and (is_serial or (_is_version(number) and number.noun is after))
    verb = article.previous
    is_recipient = verb.key in GIVING | {"in"} or verb.key.endswith("ed")  # "give the BBC 12 slots"
    is_place = verb.key in PREPOSITIONS and (verb.opens_sentence or number.noun is after)  # "at the NEC 4 do"
    return not (is_recipient or is_place) and (number.is_plain or _is_version(number))


def _before_name(last: Token) -> Token:
    for word in last.behind(4):
        if word.key in ARTICLES or not (word.is_capitalised or word.joins):
            return word
    return last


def _measures(number: Reading) -> bool:
    """Whether what follows makes it an amount, whatever came before."""
    word = number.last.following
    if number.noun:
        return not (_is_verb(number.noun) and number.value <= LAST_IN_SERIES)
    is_unit = word.key in AFTER_AN_AMOUNT or (word.text.isupper() and is_metric(word))
    return is_unit or number.after.joins or is_partitive(number)


def _is_verb(word: Token) -> bool:
    """What looks like a plural may be a verb, as its object shows: "passes the gates"."""
    after = word.next
    is_adverbial = is_period(after.next) or after.next.key in ("next", "following", "same")
    return (after.key in ARTICLES or after.key in ("whether", "how", "what")) and not is_adverbial


def _follows_its_noun(number: Reading) -> bool:
    word, after = number.before, number.after
    if not _may_be_noun(word) or word.previous.key in GIVING or _is_tally(number):
        return False
    if word.previous.joins and word.previous.previous.is_capitalised:  # "E-mail 3"
        return _is_in_series(number) and len(word.previous.previous.text) <= 2
    if after.text.istitle() and not is_english(after):
        return False  # German gives a capital to the noun that is counted
    if word.text.islower():
        return word.key not in VERBS and _follows_common_noun(number)
    if number.is_spelt:
        return False
    if word.text.isupper() and len(word.text) > 1:
        is_long = len(word.text) > 2 and _is_unrounded(number) and not word.opens_sentence
        return is_long or _is_in_series(number) or _is_version(number)
    if word.opens_sentence or word.previous.key in ("(", "in"):
        return _follows_opening_word(number)
    if word.previous.key in PREPOSITIONS and word.previous.opens_sentence:
        return _is_in_series(number) and not is_content(after)  # "at Westfield 45 signed up"
    return number.is_plain or _is_version(number)


def _follows_common_noun(number: Reading) -> bool:
    """Only a noun can stand bare after a preposition: "in aisle 7", but not "a mere 7" or "to reach 7"."""
    lead = number.before.previous
    is_fronted = lead.key in PREPOSITIONS and lead.opens_sentence and number.after.key not in ARTICLES | {","}
    return lead.key in REFERRING and _is_in_series(number) and not is_fronted  # "in practice 4 is enough"


def _follows_opening_word(number: Reading) -> bool:
    """Here a capital says nothing and the word may be an order, so the pair must act as a noun."""
    word, after = number.before, number.after
    if after.key == ":":
        return number.value <= LAST_IN_SERIES
    if word.previous.key == "in" and not number.is_plain:
        return False
    if after.key in FINITE:
        return _is_in_series(number) or _is_unrounded(number)
    if word.key in VERBS or word.previous.key == "in":
        return False
    if number.noun is after:  # a verb, or the number would count it
        return _is_in_series(number)
    if after.is_break or after.key in ("of", "–", "—", "-", "("):
        return number.is_plain and number.value <= FIRST_FEW
    is_modifier = _may_be_noun(after) and after.key not in VERBS and is_english(after)
    return is_modifier and number.value > 1 and _is_unrounded(number)


def _is_in_series(number: Reading) -> bool:
    return number.is_plain and number.value <= LAST_IN_SERIES


def _is_unrounded(number: Reading) -> bool:
    """Amounts are rounded more often than names are."""
    return number.is_plain and not number.first.text.endswith("0")


def _is_version(number: Reading) -> bool:
    is_dotted = "." in number.first.text and 1 <= number.value <= LAST_IN_SERIES
    return is_dotted and not any(is_metric(word) for word in number.first.behind(8))


def _may_be_noun(word: Token) -> bool:
    """A singular noun that measures nothing and tells no time."""
    if not is_content(word) or is_plural(word) or is_metric(word) or word.key in HEDGES | ADVERBS:
        return False
    if is_month(word) or word.key in WEEKDAYS | SEASONS:
        return False
    is_proper = word.is_capitalised and not word.opens_sentence
    return is_proper or not word.key.endswith(("ed", "ing", "ly", "'s"))


def _is_tally(number: Reading) -> bool:
    """One of several names with a number each: "Dubai 41, Sharjah 25"."""
    later, earlier = number.after, number.before.previous
    if later.key in TALLY_LINKS and later.next.is_word and later.next.next.is_digits:
        return later.next.is_capitalised or is_content(later.next)
    return earlier.key in TALLY_LINKS and earlier.previous.is_digits and not earlier.previous.glued


def _modifies_singular(number: Reading) -> bool:
    """As in "a 502 error", but not "the 315 surveyed" or "a 125 bed hospital"."""
    noun = number.after
    if number.before.key in ("a", "an") and not is_content(noun):  # "it throws a 404"
        return number.value in (180, 360) or (number.value > 100 and _is_unrounded(number))
    is_determined = number.before.key in ARTICLES or number.before.key.endswith("'s")
    if not is_determined or not _may_be_noun(noun) or noun.key in VERBS:
        return False
    is_compound = (number.before.key in ("a", "an") and _may_be_noun(noun.next)) or is_metric(noun.next)
    return number.value > 100 and _is_unrounded(number) and not is_compound
