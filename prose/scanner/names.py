"""Numbers inside proper names and addresses: Formula 1, 7-Eleven, 120 Harbour Road."""

from prose.scanner.apposition import AFTER_AN_AMOUNT
from prose.scanner.grammar import (
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    is_content,
    is_english,
    is_metric,
    is_plural,
    noun_phrase,
)
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

# These take a number even at the start of a sentence or before a plural.
NUMBERED_NAMES = lexicon("identifiers", "numbered names")
IDENTIFIERS = lexicon("identifiers", "identifiers")
SERIALS = lexicon("identifiers", "serials")
STREETS = lexicon("identifiers", "streets")
STREET_ENDINGS = ("straße", "strasse", "weg", "platz", "straat", "gatan")
INTRODUCING = words("like against called named brand band label")
QUOTAS = words("enough too plenty all what most least")  # "Five Reels is enough" counts them
SHORTEST_SERIAL = 10  # digits; an amount this large would be grouped or rounded
LONGEST_CHART = 10  # "the top 10" is a rank, while "the top 200 accounts" is a workload


def is_name(number: Reading) -> bool:
    if number.high is not None or "," in number.first.text or number.value < 0:
        return False
    if not number.is_bare:
        return number.is_spelt and number.kind != "money" and _opens_title(number)
    word = number.before.previous if number.before.joins else number.before
    if word.key == "top":
        return number.value <= LONGEST_CHART or not number.noun
    if number.is_spelt:
        return _is_in_title(number) or _opens_title(number) or (number.before.joins and word.is_digits)
    if number.after.joins and number.after.next.text in ("Eleven", "Up"):
        return True
    return _is_identifier(number) or _is_address(number) or _is_numbered_name(word) or _opens_title(number)


def _is_numbered_name(word: Token) -> bool:
    if word.text == "P" and word.previous.key == "&":  # S&P 500
        return True
    return word.text != word.key and word.key in NUMBERED_NAMES and word.text != "En"


def _is_in_title(number: Reading) -> bool:
    """A capital that no heading explains: "the Six Nations", but not "Open Six Stores"."""
    if not (number.first.text.istitle() and number.before.is_word):
        return False
    near = (*number.first.behind(4), *number.last.ahead(5))
    is_prose = any(word.text.islower() and word.key not in FUNCTION_WORDS for word in near)
    return number.noun is None or is_prose


def _opens_title(number: Reading) -> bool:
    """A capital follows and nothing is counted: "like 1017 Alyx", "the Triple Peak", "Two Chicks has"."""
    before, title = number.before, number.last.following
    if not (title.text.istitle() and is_content(title) and is_english(title)) or is_metric(title):
        return False
    if not number.is_spelt:
        return before.text in INTRODUCING and not number.noun and title.next.key not in AFTER_AN_AMOUNT
    if number.first.opens_sentence:
        is_singular = title.next.key in ("is", "has", "was", "does")
        return (
            number.is_bare
            and is_singular
            and not any(word.key in QUOTAS or is_metric(word) for word in title.ahead(5))
        )
    return number.first.text.istitle() and before.text in INTRODUCING | PREPOSITIONS | DETERMINERS


def _is_identifier(number: Reading) -> bool:
    word = number.before.previous if number.before.key in (":", ".", "#") else number.before
    if len(number.first.text) >= 4 and number.before.key in (",", "and", "or"):  # a later one of a list
        others = (token for token in number.first.behind(12) if token.key not in (",", "and", "or"))
        word = next((token for token in others if not token.text.isdigit()), word)
    if word.key == "to" and word.previous.text.isupper() and word.previous.previous.key == "text":
        return True  # a short code
    if (
        len(number.first.text) >= SHORTEST_SERIAL
        and number.is_plain
        and not number.first.text.endswith("000")
    ):
        return not number.noun
    if word.key == "size":
        return number.value <= 50 and (word.opens_sentence or word.previous.key in FUNCTION_WORDS)
    is_serial = word.key in ("number", "no") and word.previous.key in SERIALS
    is_serial = is_serial or word.previous.phrase("zip", "codes") is not None
    return number.is_plain and (word.key in IDENTIFIERS or is_serial) and not number.noun


def _is_address(number: Reading) -> bool:
    if not number.is_plain:
        return False
    if number.before.key.endswith(STREET_ENDINGS) or number.after.key == "rue":
        return True
    if len(number.first.text) == 5 and number.before.key == "," and number.after.text.istitle():
        return not number.first.text.endswith("00") and not number.noun  # a postcode and its town
    for index, word in enumerate(noun_phrase(number.last)):
        if not word.is_capitalised:
            break
        if index and word.key in STREETS:
            return number.before.key == "at" or not is_plural(word.next)
    return False
