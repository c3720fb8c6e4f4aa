"""Numbers inside proper names and addresses: Formula 1, 7-Eleven, 120 Harbour Road."""

from prose.scanner.grammar import FUNCTION_WORDS, HEDGES, METRICS, is_content, is_plural, noun_phrase
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

# These take a number even at the start of a sentence or before a plural.
NUMBERED_NAMES = words(
    """iso formula ios android windows iphone galaxy pixel playstation xbox fortune ftse nasdaq nifty inc
    pantone pms ral microsoft office dynamics web industry covid gpt soc wcag analytics radio expo vision
    catch series gen generation euro cop ligue din en bs iec tcf oauth usb fifa spf omega prores"""
)
IDENTIFIERS = words("postcode zip code id sku ref invoice po box ext tel dial phone fax plz size")
STREETS = words("street st road rd avenue ave lane boulevard blvd drive way square place terrace quay")
STREET_ENDINGS = ("straße", "strasse", "weg", "platz", "straat", "gatan")
EDITIONS = words("pro max plus ultra mini")
LONGEST_CHART = 10  # "the top 10" is a rank, while "the top 200 accounts" is a workload


def is_name(number: Reading) -> bool:
    if not number.is_bare or number.high is not None or "," in number.first.text or number.value < 0:
        return False
    word = number.before.previous if number.before.joins else number.before
    if word.key == "top":
        return number.value <= LONGEST_CHART or not number.noun
    if number.is_spelt:
        is_in_title = number.first.text.istitle() and number.before.is_word
        return (is_in_title and not number.noun) or (number.before.joins and word.is_digits)
    if number.after.joins and number.after.next.text in ("Eleven", "Up"):
        return True
    return _is_identifier(number) or _is_address(number) or _follows_name(word, number)


def _follows_name(word: Token, number: Reading) -> bool:
    if word.text == word.key:
        return False
    if word.text == "P" and word.previous.key == "&":  # S&P 500
        return True
    if word.key in NUMBERED_NAMES and not (word.key == "en" and word.text.istitle()):
        return True
    if _is_subject(word, number):
        return True
    if not _may_be_name(word) or _is_tally(number):
        return False
    if not number.is_plain:
        return number.first.text.endswith(".0")
    if number.after.key in EDITIONS and number.after.is_capitalised:
        return True
    is_round = number.value >= 20 and number.value % 10 == 0
    # German writes its nouns with a capital, so one after the number is what it counts.
    counts = number.noun or number.after.key in ("per", "of", "/", "a") or number.after.is_capitalised
    return not (is_round or counts or number.after.joins)


def _is_subject(word: Token, number: Reading) -> bool:
    """As in "Studio 54 is the mood"."""
    is_noun = (
        is_content(word) and word.key not in METRICS and word.key not in HEDGES and not word.text.isupper()
    )
    return (
        is_noun
        and number.is_plain
        and number.after.key in ("is", "has")
        and not word.key.endswith(("ing", "ly"))
    )


def _may_be_name(word: Token) -> bool:
    """A capital that neither the start of a sentence nor an acronym explains, and no place ("in Leeds")."""
    if word.opens_sentence or word.previous.key in ("(", "in") or word.text.isupper() or is_plural(word):
        return False
    return word.key not in METRICS and word.key not in FUNCTION_WORDS and word.key not in HEDGES


def _is_tally(number: Reading) -> bool:
    """One of several names with a number each: "Dubai 41, Sharjah 25"."""
    later, earlier = number.after, number.before.previous
    if later.key in (",", "and") and later.next.is_capitalised and later.next.next.is_digits:
        return True
    return earlier.key in (",", "and") and earlier.previous.is_digits and not earlier.previous.glued


def _is_identifier(number: Reading) -> bool:
    word = number.before.previous if number.before.key in (":", ".") else number.before
    if word.key == "to" and word.previous.text.isupper() and word.previous.previous.key == "text":
        return True  # a short code
    if word.key == "size":
        return number.value <= 50 and (word.opens_sentence or word.previous.key in FUNCTION_WORDS)
    return number.is_plain and word.key in IDENTIFIERS and not number.noun


def _is_address(number: Reading) -> bool:
    if not number.is_plain:
        return False
    if number.before.key.endswith(STREET_ENDINGS) or number.after.key == "rue":
        return True
    for index, word in enumerate(noun_phrase(number.last)):
        if not word.is_capitalised:
            break
        if index and word.key in STREETS:
            return number.before.key == "at" or not is_plural(word.next)
    return False
